task: diner-24-sign
lane: object
likeness: a small roadside diner building with windows and a sign
parts:
  building: {words: [wall, body, diner, facade], looks: a small building, size: 0.7}
  roof: {looks: a curved roof, size: 0.7, place: top}
  window: {words: [pane, glass, glazing], looks: a row of window panes, shape: [sheet], size: 0.12, count: [3, 10], colour: [blue, clear, teal]}
  door: {words: [entrance, doorway], looks: a door, shape: [sheet], size: 0.22, place: bottom}
  sign: {words: [signboard, board, plaque, marquee, billboard], looks: a signboard, near: letters, shape: [sheet], size: 0.22, place: top}
  letters: {words: [text, number, numeral, digit, glyph, lettering, two, four], looks: the number 24, size: 0.1, count: [1, 14], blends: true}
  other: [post, pole, step, vent, chimney, awning, stool, road, ground, stripe, trim, plinth]
checks:
  number-readable: {text: letters, on: sign, reads: "24", from: front}
  sign-above-door: {position: sign, above: door, over: [x], any: true}
  letters-on-sign: {touches: [letters, sign], whole: true}
  letters-raised: {size: letters, ratio: [L, S], within: [1, 60], any: true}
  row-of-windows: {count: window, min: 3}
  roof-on-top: {position: roof, above: building, by: centre, any: true}
  roof-rounded: {form: roof, is: rounded, any: true}
