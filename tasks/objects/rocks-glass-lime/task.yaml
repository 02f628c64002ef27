task: rocks-glass-lime
lane: object
likeness: a short drinking glass with a wedge of lime on its rim
parts:
  glass: {words: [tumbler, heavy base, thick base], looks: an empty drinking glass, size: 0.6, colour: [clear]}
  lime: {words: [wedge, peel, rind, flesh, pulp, pith, slice], looks: a wedge of lime, size: 0.3, colour: [green, yellow]}
  other: [ice, drink, liquid, whiskey, whisky, coaster]
checks:
  glass-clear: {material: glass, is: clear}
  glass-hollow: {hollow: glass, is: cavity, from: above}
  glass-short: {size: glass, ratio: [y, x], within: [0.6, 1.5]}
  lime-green: {colour: lime, is: [green, yellow], share: 0.4}
  lime-on-glass: {touches: [lime, glass]}
  lime-at-top: {level: lime, in: glass, within: [0.7, 1.5], whole: true}
  heavy-bottom: {hollow: glass, is: cavity, from: above, floor: 0.08}
