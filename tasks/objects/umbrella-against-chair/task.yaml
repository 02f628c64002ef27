task: umbrella-against-chair
lane: object
likeness: a closed umbrella leaning on a wooden chair
parts:
  umbrella: {words: [canopy, shaft, crook, ferrule], looks: a closed umbrella, shape: [rod], size: 0.65}
  chair: {words: [seat, leg, backrest], looks: a wooden chair, size: 0.75, colour: [wood, dark-brown]}
checks:
  umbrella-leans: {leans-on: [umbrella, chair]}
  umbrella-closed: {size: umbrella, ratio: [L, M], within: [3, 100]}
  chair-wooden: {colour: chair, is: [wood, dark-brown]}
  umbrella-not-embedded: {clear: [umbrella, chair]}
