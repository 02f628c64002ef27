task: avocado-halves
lane: object
likeness: two avocado halves, one with its stone
parts:
  pit: {words: [stone, seed, kernel], looks: a round brown stone, near: flesh, shape: [ball], size: 0.17, colour: [wood, dark-brown, copper]}
  flesh: {words: [pulp, ring, cut face, meat], looks: the green flesh of a cut avocado, size: 0.45, count: [2, 2], colour: [green, yellow], blends: true}
  skin: {words: [peel, rind, shell, bump], looks: dark avocado skins, size: 0.5, count: [2, 2], colour: [black, green, dark-brown], blends: true}
  other: [socket, dimple, cavity, hollow, stem, well, pit hole]
checks:
  one-pit: {count: pit, min: 1, max: 1}
  pit-round: {size: pit, ratio: [L, S], within: [1, 1.8]}
  pit-seated: {touches: [pit, rest]}
  flesh-green: {colour: flesh, is: [green, yellow], share: 0.3}
  skin-dark: {colour: skin, is: [green, black, dark-brown]}
  two-halves: {count: skin+flesh+other, min: 2}
  flesh-on-top: {position: flesh, above: skin, by: centre, over: [x, z]}
  empty-dimple: {hollow: all, is: cavity, from: above, share: 0.03, any: true}
unchecked: [bumps on the skin]
