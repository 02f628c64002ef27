task: stacking-discs
lane: object
title: A stacking toy
parts:
  disc: [ring]
  rod: [peg]
  ball: []
checks:
  four-discs: {count: disc, min: 4, max: 4}
  discs-shrink: {size: disc, order: x, along: up}
  ball-on-top: {position: ball, above: disc, over: [x, z]}
  ball-on-rod: {touches: [ball, rod]}
  ball-yellow: {colour: ball, is: yellow}
