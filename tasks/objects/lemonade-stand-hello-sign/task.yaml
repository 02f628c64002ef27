task: lemonade-stand-hello-sign
lane: object
likeness: a lemonade stand with a striped awning and a sign
parts:
  counter: {words: [countertop], looks: a wooden counter, size: 0.45}
  awning: {words: [canopy, stripe, valance, scallop], looks: a striped awning, size: 0.5}
  door: {words: [doorway], looks: a door, shape: [sheet], size: 0.4, place: bottom}
  sign: {words: [signboard], looks: a signboard, near: letters, shape: [sheet], size: 0.33}
  letters: {words: [text, lettering, word, glyph, hello], looks: the word HELLO, size: 0.08, count: [1, 20], blends: true}
  other: [wall, post, pitcher, cup, lemon, menu]
checks:
  word-readable: {text: letters, on: sign, reads: HELLO, from: front}
  sign-above-door: {position: sign, above: door, over: [x], any: true}
  letters-on-sign: {touches: [letters, sign]}
  awning-striped: {colour: awning, alternates: 4}
  awning-above-counter: {position: awning, above: counter, over: [x]}
