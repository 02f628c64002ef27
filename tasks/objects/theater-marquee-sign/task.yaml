task: theater-marquee-sign
lane: object
parts:
  board: [marquee, panel]
  pole: [post]
  letters: [text, lettering, word, glyph]
  bulb: []
  arrow: []
  other: [border, frame, socket, arrow bulb]
checks:
  words-readable: {text: letters, on: board, reads: SHOW TONIGHT, from: front}
  two-poles: {count: pole, min: 2, max: 2}
  ring-of-bulbs: {count: bulb, min: 12}
  bulbs-glow: {material: bulb, is: emissive}
  arrow-underneath: {position: arrow, below: board, over: [x]}
