task: three-link-chain
lane: object
title: Three links of chain
likeness: three chain links hanging from a peg on a post
flat: true
parts:
  link: {words: [chain, ring], looks: three chain links, shape: [bent], size: 0.17, count: [2, 4]}
  peg: {words: [pin, dowel], looks: a short peg, shape: [rod], size: 0.2}
  post: {words: [pole], looks: a post, shape: [rod], size: 0.9}
checks:
  three-links: {count: link, min: 3, max: 3}
  chain-whole: {touches: link}
  chain-hangs: {hangs-on: [link, peg]}
  peg-through-chain: {through: [peg, link]}
  links-steel: {material: link, is: metal}
  top-links-joined: {through: [link.top, link.middle]}
  bottom-links-joined: {through: [link.bottom, link.middle]}
