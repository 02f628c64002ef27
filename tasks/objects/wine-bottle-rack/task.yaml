task: wine-bottle-rack
lane: object
likeness: three wine bottles lying in a wooden rack
parts:
  bottle: {words: [neck, shoulder], looks: three wine bottles, shape: [rod], size: 0.55, count: [2, 4]}
  rack: {words: [cradle, rail, frame, support, shelf, slat, board, post, upright], looks: a wooden rack, size: 0.7, colour: [wood, dark-brown]}
  other: [label, foil, cork, capsule, cap, seal]
checks:
  three-bottles: {count: bottle, min: 3, max: 3}
  bottles-lying: {direction: bottle, axis: up, degrees: [60, 90]}
  bottles-rest: {rests-on: [bottle, rack]}
  bottles-not-embedded: {clear: [bottle, rack]}
  rack-wooden: {colour: rack, is: [wood, dark-brown]}
  necks-point-out: {ask: "Do the necks of all the bottles point out of the rack, the same way?"}
