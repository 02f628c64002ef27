task: drawstring-coin-purse
lane: object
parts:
  purse: [pouch, bag, body, sack]
  drawstring: [string, cord, lace, knot]
  other: [coin, bead, stitch]
checks:
  string-on-purse: {touches: [drawstring, purse]}
  string-round-neck: {through: [purse, drawstring], any: true}
unchecked: [looks like leather, the mouth is gathered]
