task: fragile-shipping-box
lane: object
parts:
  box: [carton, cardboard]
  letters: [text, lettering, word, glyph, stamp, fragile]
  arrow: []
  other: [tape, label]
checks:
  word-readable: {text: letters, on: box, reads: FRAGILE}
  box-cardboard: {colour: box, is: wood}
unchecked: [stamped in red on two sides, the arrows, the dent]
