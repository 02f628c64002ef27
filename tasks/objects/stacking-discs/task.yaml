task: stacking-discs
lane: object
title: A stacking toy
likeness: a stacking ring toy with a ball on top
parts:
  disc: {words: [ring, disk], looks: a stack of coloured discs, size: 0.45, count: [3, 5]}
  rod: {words: [peg, dowel, pole, post, spindle], looks: an upright rod, shape: [rod], size: 0.55}
  ball: {words: [topper, knob], looks: a yellow ball, shape: [ball], size: 0.17, colour: [yellow]}
  other: [base]
checks:
  four-discs: {count: disc, min: 4, max: 4}
  discs-shrink: {size: disc, order: x, along: up}
  ball-on-top: {position: ball, above: disc, over: [x, z]}
  ball-on-rod: {touches: [ball, rod]}
  ball-yellow: {colour: ball, is: yellow}
