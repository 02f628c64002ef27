task: birthday-cake-lettering
lane: object
parts:
  cake: [layer, tier, frosting]
  letters: [text, lettering, word, glyph, message, writing]
  candle: []
  other: [flame, wick, plate, stand, sprinkle, filling]
checks:
  words-readable: {text: letters, on: cake, reads: HAPPY BDAY, from: above}
  letters-pink: {colour: letters, is: pink}
  frosting-white: {colour: cake, is: [white, ivory]}
  some-candles: {count: candle, min: 2}
  candles-on-cake: {touches: [candle, cake]}
unchecked: [three layers, the candles surround the words]
