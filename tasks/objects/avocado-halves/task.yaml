task: avocado-halves
lane: object
parts:
  pit: [stone, seed]
  flesh: [pulp]
  skin: [peel, rind]
  other: [socket, dimple, cavity, hollow]
checks:
  one-pit: {count: pit, min: 1, max: 1}
  pit-round: {size: pit, ratio: [L, S], within: [1, 1.8]}
  pit-seated: {touches: [pit, rest]}
  flesh-green: {colour: flesh, is: [green, yellow]}
  skin-dark: {colour: skin, is: [green, black, dark-brown]}
unchecked: [two halves with the cut side up, the empty dimple, bumps on the skin]
