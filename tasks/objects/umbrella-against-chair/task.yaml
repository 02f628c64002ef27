task: umbrella-against-chair
lane: object
parts:
  umbrella: [canopy, shaft, crook, ferrule]
  chair: [seat, leg, backrest]
checks:
  umbrella-leans: {leans-on: [umbrella, chair]}
  umbrella-closed: {size: umbrella, ratio: [L, M], within: [3, 100]}
  chair-wooden: {colour: chair, is: [wood, dark-brown]}
  umbrella-not-embedded: {clear: [umbrella, chair]}
