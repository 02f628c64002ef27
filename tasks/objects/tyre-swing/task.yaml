task: tyre-swing
lane: object
title: A tyre swing
parts:
  tyre: [tire]
  rope: []
  arm: [beam]
  post: []
checks:
  tyre-hangs: {hangs-on: [tyre, rope], tied: true}
  rope-on-arm: {touches: [rope, arm]}
  tyre-below-arm: {position: tyre, below: arm, over: [x, z]}
  tyre-clear: {clear: [tyre, post]}
  tyre-black: {colour: tyre, is: black}
