task: rocks-glass-lime
lane: object
parts:
  glass: [tumbler]
  lime: [wedge, peel, rind, flesh, pulp]
  other: [ice, drink, liquid]
checks:
  glass-clear: {material: glass, is: clear}
  glass-hollow: {hollow: glass, is: cavity, from: above}
  glass-short: {size: glass, ratio: [y, x], within: [0.6, 1.5]}
  lime-green: {colour: lime, is: [green, yellow]}
  lime-on-glass: {touches: [lime, glass]}
  lime-at-top: {position: lime, above: glass, by: centre}
unchecked: [the heavy bottom]
