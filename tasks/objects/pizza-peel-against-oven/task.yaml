task: pizza-peel-against-oven
lane: object
parts:
  peel: [handle, shaft]
  paddle: [blade]
  oven: [dome, brick, base, hearth, arch, chimney]
  other: [fire, log, flame]
checks:
  peel-leans: {leans-on: [peel+paddle, oven]}
  paddle-up: {direction: peel, toward: paddle, along: up, degrees: [0, 60]}
  peel-wooden: {colour: peel+paddle, is: wood}
  peel-not-embedded: {clear: [peel+paddle, oven]}
unchecked: [the oven is a brick dome]
