task: broken-chocolate-bar
lane: object
likeness: a chocolate bar in a foil wrapper with a piece broken off
flat: true
parts:
  chocolate: {words: [bar, square, segment, piece, chunk, slab, tile], looks: a bar of chocolate, count: [2, 24], colour: [dark-brown, wood]}
  foil: {words: [flap, foil wrapper, foil piece], looks: crumpled silver foil, shape: [sheet], size: 0.5, count: [1, 3], colour: [silver, grey, brass, white]}
  other: [wrapper, sleeve, label, crumb, paper]
checks:
  chocolate-brown: {colour: chocolate, is: [dark-brown, wood]}
  several-squares: {count: chocolate, min: 2}
  foil-metal: {colour: foil, is: [silver, grey, white, brass, yellow], share: 0.3}
  foil-on-bar: {touches: [foil, rest], any: true}
  two-squares-missing: {ask: "Are exactly two squares missing from the bar, with one loose square beside it?"}
  foil-peeled: {ask: "Is the foil peeled back at a corner?"}
