task: sled-against-porch-rail
lane: object
parts:
  sled: [toboggan, slat, nose, runner]
  rail: [railing, baluster, handrail, post]
  porch: [deck, floor]
  other: [rope]
checks:
  sled-leans: {leans-on: [sled, rail]}
  sled-wooden: {colour: sled, is: wood, share: 0.4}
  sled-not-embedded: {clear: [sled, rail]}
unchecked: [the nose is curved and lies on the top rail]
