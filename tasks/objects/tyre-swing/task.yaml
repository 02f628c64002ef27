task: tyre-swing
lane: object
title: A tyre swing
likeness: a tyre swing on a wooden frame
flat: true
parts:
  tyre: {words: [tire], looks: a black tyre, size: 0.25, colour: [black]}
  rope: {looks: a rope, shape: [rod], size: 0.35}
  arm: {words: [beam], looks: a horizontal beam, shape: [rod], size: 0.45, place: top}
  post: {looks: an upright post, shape: [rod], size: 0.8}
checks:
  tyre-hangs: {hangs-on: [tyre, rope], tied: true}
  rope-on-arm: {touches: [rope, arm]}
  tyre-below-arm: {position: tyre, below: arm, over: [x, z]}
  tyre-clear: {clear: [tyre, post]}
  tyre-black: {colour: tyre, is: black}
