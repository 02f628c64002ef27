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
  token-at-roof: {position: token, above: house, by: centre, over: [x, z]}
unchecked: [the slot, the token is exactly half way in]
