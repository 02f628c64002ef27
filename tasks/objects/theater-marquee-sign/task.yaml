task: theater-marquee-sign
lane: object
likeness: a marquee sign on two poles with an arrow
flat: true
parts:
  board: {words: [marquee, panel, signboard, sign face, backing, border], looks: a large signboard, shape: [sheet], size: 0.6}
  pole: {words: [post], looks: two poles, shape: [rod], size: 0.55, count: [2, 2], place: bottom}
  letters: {words: [text, lettering, word, glyph], looks: the words SHOW TONIGHT, near: board, size: 0.08, count: [1, 60], blends: true}
  bulb: {words: [light, lamp], looks: a ring of small light bulbs, shape: [ball], size: 0.02, count: [16, 80], colour: [glowing]}
  arrow: {words: [arrowhead, arrow board, arrow panel], looks: an arrow, shape: [sheet], size: 0.4, count: [1, 1]}
  other: [frame, socket, arrow bulb, arrow light, arrow border, base, footing]
checks:
  words-readable: {text: letters, on: board, reads: SHOW TONIGHT, from: front}
  two-poles: {count: pole, min: 2, max: 2}
  ring-of-bulbs: {count: bulb, min: 12}
  bulbs-glow: {material: bulb, is: emissive}
  arrow-underneath: {position: arrow, below: board, by: centre, over: [x], any: true}
  bulbs-round-border: {around: [bulb, board]}
  arrow-shaped: {looks: arrow, like: an arrow shape, unlike: [a rectangle, a round disc]}
  bulbs-span-board: {size: [bulb, board], ratio: [y, y], within: [0.6, 10], whole: true}
