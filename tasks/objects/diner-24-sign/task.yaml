task: diner-24-sign
lane: object
likeness: a small roadside diner building with windows and a sign
parts:
  building: {words: [wall, body, diner, facade], looks: a small building, size: 0.7}
  roof: {looks: a curved roof, size: 0.7, place: top}
  window: {looks: a row of window panes, shape: [sheet], size: 0.12, count: [3, 10], colour: [blue, clear, teal]}
  door: {words: [entrance], looks: a door, shape: [sheet], size: 0.22, place: bottom}
  sign: {words: [signboard, board], looks: a signboard, near: letters, shape: [sheet], size: 0.2}
  letters: {words: [text, number, numeral, digit, glyph, lettering], looks: the number 24, size: 0.1, count: [1, 14], blends: true}
checks:
  number-readable: {text: letters, on: sign, reads: "24", from: front}
  sign-above-door: {position: sign, above: door, over: [x], any: true}
  letters-on-sign: {touches: [letters, sign]}
  row-of-windows: {count: window, min: 3}
  roof-on-top: {position: roof, above: building, by: centre}
  roof-rounded: {form: roof, is: rounded}
