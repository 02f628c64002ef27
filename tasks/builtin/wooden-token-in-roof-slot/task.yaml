task: wooden-token-in-roof-slot
lane: object
parts:
  token: [coin, disc]
  roof: []
  house: [birdhouse, wall, gable]
  other: [slot, perch, post]
checks:
  token-wooden: {colour: token, is: wood}
  token-part-way-in: {inside: [token, roof+house], share: 0.15}
  roof-has-slot: {hollow: roof, is: hole, any: true}
  token-not-embedded: {clear: [token, roof]}
unchecked: [the token is exactly half way in]
