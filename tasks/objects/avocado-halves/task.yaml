task: avocado-halves
lane: object
likeness: two avocado halves, one with its stone
parts:
  pit: {words: [stone, seed], looks: a round brown stone, near: flesh, shape: [ball], size: 0.17, colour: [wood, dark-brown, copper]}
  flesh: {words: [pulp], looks: the green flesh of a cut avocado, size: 0.45, count: [2, 2], colour: [green, yellow], blends: true}
  skin: {words: [peel, rind], looks: dark avocado skins, size: 0.5, count: [2, 2], colour: [black, green, dark-brown], blends: true}
  other: [socket, dimple, cavity, hollow]
checks:
  one-pit: {count: pit, min: 1, max: 1}
  pit-round: {size: pit, ratio: [L, S], within: [1, 1.8]}
  pit-seated: {touches: [pit, rest]}
  flesh-green: {colour: flesh, is: [green, yellow]}
  skin-dark: {colour: skin, is: [green, black, dark-brown]}
  two-halves: {count: skin+flesh, min: 2, max: 2}
  flesh-on-top: {position: flesh, above: skin, by: centre, over: [x, z]}
  empty-dimple: {hollow: flesh+skin+other, is: cavity, from: above, share: 0.05, any: true}
unchecked: [bumps on the skin]
