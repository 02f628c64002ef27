task: pizza-peel-against-oven
lane: object
likeness: a domed brick pizza oven with a wooden pizza peel
parts:
  peel: {words: [handle, shaft, pole, grip], looks: a long wooden pizza peel, shape: [rod], size: 0.55, colour: [wood]}
  paddle: {words: [blade, head], looks: a flat wooden paddle, of: peel, shape: [sheet], size: 0.15, colour: [wood], blends: true}
  oven: {words: [dome, brick, base, hearth, arch, chimney, plinth, pedestal, slab, mortar, door, door handle], looks: a brick pizza oven, size: 0.7}
  other: [fire, log, flame]
checks:
  peel-leans: {leans-on: [peel+paddle, oven]}
  paddle-up: {direction: peel, toward: paddle, along: up, degrees: [0, 60]}
  peel-wooden: {colour: peel+paddle, is: [wood, dark-brown]}
  peel-not-embedded: {clear: [peel+paddle, oven]}
  oven-domed: {ask: "Does the oven have a dome?"}
  peel-long: {size: peel+paddle, ratio: [L, M], within: [2.5, 100], whole: true}
