task: lemonade-stand-hello-sign
lane: object
parts:
  counter: [countertop]
  awning: [canopy, stripe, valance, scallop]
  door: [doorway]
  sign: [signboard]
  letters: [text, lettering, word, glyph, hello]
  other: [wall, post, pitcher, cup, lemon, menu]
checks:
  word-readable: {text: letters, on: sign, reads: HELLO, from: front}
  sign-above-door: {position: sign, above: door, over: [x], any: true}
  letters-on-sign: {touches: [letters, sign]}
  awning-striped: {colour: awning, alternates: 4}
  awning-above-counter: {position: awning, above: counter, over: [x]}
