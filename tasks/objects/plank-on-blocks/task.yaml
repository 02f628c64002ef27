task: plank-on-blocks
lane: object
title: A plank across two blocks
likeness: a wooden plank lying across two concrete blocks
flat: true
parts:
  plank: {words: [board, timber, lumber], looks: a wooden plank, size: 0.9, colour: [wood]}
  block: {words: [cinderblock, cmu, support, pier], looks: two grey blocks, size: 0.2, count: [2, 2], colour: [grey, silver]}
checks:
  two-blocks: {count: block, min: 2, max: 2}
  plank-bridges: {rests-on: [plank, block], across: true}
  plank-level: {direction: plank, normal: up, degrees: [0, 3]}
  blocks-grey: {colour: block, is: [grey, silver]}
  plank-not-embedded: {clear: [plank, block]}
  blocks-apart: {size: [block, plank], ratio: [L, L], within: [0.45, 2], whole: true}
  plank-wooden: {colour: plank, is: [wood, dark-brown]}
