task: wooden-token-in-roof-slot
lane: object
likeness: a birdhouse with a pitched roof
parts:
  token: {words: [coin, disc, disk, chip, medallion], looks: a round wooden coin, shape: [sheet], size: 0.16, colour: [wood], place: top}
  roof: {looks: a pitched roof, size: 0.55, place: top}
  house: {words: [birdhouse, wall, gable], looks: a birdhouse, size: 0.55}
  other: [slot, perch, post]
checks:
  token-wooden: {colour: token, is: [wood, dark-brown]}
  token-part-way-in: {inside: [token, roof+house], share: 0.15}
  token-at-roof: {level: token, in: roof, within: [0, 3]}
  token-half-way: {inside: [token, roof+house], share: 0.2, most: 0.8}
  token-in-a-slot: {clear: [token, roof]}
