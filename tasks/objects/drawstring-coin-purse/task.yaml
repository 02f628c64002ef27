task: drawstring-coin-purse
lane: object
likeness: a leather pouch tied with a drawstring
parts:
  purse: {words: [pouch, bag, body, sack, ruffle, frill], looks: a leather pouch, size: 0.7}
  drawstring: {words: [string, cord, lace, knot, thong, rope, tie, bow], looks: a knotted cord, shape: [bent], size: 0.4, count: [1, 4]}
  other: [coin, bead, stitch, eyelet, grommet, aglet, seam, tassel]
checks:
  string-on-purse: {touches: [drawstring, purse], whole: true}
  string-round-neck: {through: [purse, drawstring], any: true}
  mouth-cinched: {looks: purse+drawstring, like: a closed money bag tied at its narrow neck, unlike: [an open bowl, an open bucket, an open leather bucket bag, a wide flower pot with a rope round it]}
unchecked: [the grain of the leather]
