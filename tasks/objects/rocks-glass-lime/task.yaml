task: rocks-glass-lime
lane: object
likeness: a short drinking glass with a wedge of lime on its rim
parts:
  glass: {words: [tumbler], looks: an empty drinking glass, size: 0.6, colour: [clear]}
  lime: {words: [wedge, peel, rind, flesh, pulp], looks: a wedge of lime, size: 0.3, colour: [green, yellow]}
  other: [ice, drink, liquid]
checks:
  glass-clear: {material: glass, is: clear}
  glass-hollow: {hollow: glass, is: cavity, from: above}
  glass-short: {size: glass, ratio: [y, x], within: [0.6, 1.5]}
  lime-green: {colour: lime, is: [green, yellow]}
  lime-on-glass: {touches: [lime, glass]}
  lime-at-top: {position: lime, above: glass, by: centre}
  heavy-bottom: {hollow: glass, is: cavity, from: above, floor: 0.08}
