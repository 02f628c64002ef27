task: plank-on-blocks
lane: object
title: A plank across two blocks
parts:
  plank: [board]
  block: []
checks:
  two-blocks: {count: block, min: 2, max: 2}
  plank-bridges: {rests-on: [plank, block], across: true}
  plank-level: {direction: plank, normal: up, degrees: [0, 3]}
  blocks-grey: {colour: block, is: grey}
  plank-not-embedded: {clear: [plank, block]}
