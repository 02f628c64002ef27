task: birthday-cake-lettering
lane: object
likeness: a white birthday cake with candles and pink writing
parts:
  cake: {words: [layer, tier, frosting, sponge, buttercream, cream], looks: a white layer cake, size: 0.65, colour: [white, ivory]}
  letters: {words: [text, lettering, word, glyph, message, writing, stroke, inscription], looks: the pink words HAPPY BDAY, count: [1, 30], colour: [pink], blends: true, place: top}
  candle: {looks: small birthday candles, shape: [rod], size: 0.13, count: [3, 10], place: top}
  other: [flame, wick, plate, stand, sprinkle, filling, holder, board, platter, border, rosette, pearl, bead]
checks:
  words-readable: {text: letters, on: cake, reads: HAPPY BDAY, from: above}
  letters-pink: {colour: letters, is: pink, share: 0.03}
  frosting-white: {colour: cake, is: [white, ivory], share: 0.3}
  some-candles: {count: candle, min: 2}
  candles-on-cake: {touches: [candle, cake], via: [other, letters]}
  candles-round-words: {around: [candle, letters]}
  three-layers: {ask: "Does the cake show exactly three layers or tiers?"}
