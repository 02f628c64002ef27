task: drawstring-coin-purse
lane: object
likeness: a leather pouch tied with a drawstring
parts:
  purse: {words: [pouch, bag, body, sack], looks: a leather pouch, size: 0.7}
  drawstring: {words: [string, cord, lace, knot], looks: a knotted cord, shape: [bent], size: 0.4, count: [1, 4]}
  other: [coin, bead, stitch]
checks:
  string-on-purse: {touches: [drawstring, purse]}
  string-round-neck: {through: [purse, drawstring], any: true}
  mouth-cinched: {looks: purse+drawstring, like: a pouch cinched shut at its neck, unlike: [an open bowl, an open bucket]}
unchecked: [the grain of the leather]
