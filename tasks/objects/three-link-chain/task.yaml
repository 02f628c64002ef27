task: three-link-chain
lane: object
title: Three links of chain
parts:
  link: [chain]
  peg: []
  post: []
checks:
  three-links: {count: link, min: 3, max: 3}
  chain-whole: {touches: link}
  chain-hangs: {hangs-on: [link, peg]}
  peg-through-chain: {through: [peg, link]}
  links-steel: {material: link, is: metal}
