task: lemonade-stand-hello-sign
lane: object
likeness: a lemonade stand with a striped awning and a sign
parts:
  counter: {words: [countertop, worktop, tabletop], looks: a wooden counter, size: 0.4, place: bottom}
  awning: {words: [canopy, valance, scallop], looks: a sloping awning with coloured and white stripes, size: 0.45, colour: [white, yellow, red, pink], place: top}
  door: {words: [doorway, entrance], looks: a door, shape: [sheet], size: 0.4, place: bottom}
  sign: {words: [signboard], looks: a signboard, near: letters, shape: [sheet], size: 0.33}
  letters: {words: [text, lettering, word, glyph, stroke, hello], looks: the word HELLO, size: 0.08, count: [1, 20], blends: true}
  other: [wall, post, pitcher, cup, lemon, menu, price, bracket]
checks:
  word-readable: {text: letters, on: sign, reads: HELLO, from: front}
  sign-above-door: {position: sign, above: door, over: [x], any: true}
  letters-on-sign: {touches: [letters, sign]}
  awning-striped: {colour: awning, alternates: 4}
  awning-above-counter: {position: awning, above: counter, by: centre, whole: true}
  letters-raised: {size: [letters, sign], ratio: [z, y], within: [0.01, 5], whole: true}
