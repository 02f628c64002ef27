task: theater-marquee-sign
lane: object
likeness: a theatre marquee sign with light bulbs on two poles
flat: true
parts:
  board: {words: [marquee, panel], looks: a large signboard, shape: [sheet], size: 0.6}
  pole: {words: [post], looks: two poles, shape: [rod], size: 0.55, count: [2, 2], place: bottom}
  letters: {words: [text, lettering, word, glyph], looks: the words SHOW TONIGHT, near: board, size: 0.08, count: [1, 60], blends: true}
  bulb: {looks: a ring of small light bulbs, shape: [ball], size: 0.02, count: [16, 80], colour: [glowing]}
  arrow: {looks: an arrow, shape: [sheet], size: 0.35}
  other: [border, frame, socket, arrow bulb]
checks:
  words-readable: {text: letters, on: board, reads: SHOW TONIGHT, from: front}
  two-poles: {count: pole, min: 2, max: 2}
  ring-of-bulbs: {count: bulb, min: 12}
  bulbs-glow: {material: bulb, is: emissive}
  arrow-underneath: {position: arrow, below: board, over: [x]}
  bulbs-round-border: {around: [bulb, board]}
  arrow-shaped: {looks: arrow, like: an arrow shape, unlike: [a rectangle, a round disc]}
