task: diner-24-sign
lane: object
parts:
  building: [wall, body, diner, facade]
  roof: []
  window: []
  door: [entrance]
  sign: [signboard, board]
  letters: [text, number, numeral, digit, glyph, lettering]
checks:
  number-readable: {text: letters, on: sign, reads: "24", from: front}
  sign-above-door: {position: sign, above: door, over: [x], any: true}
  letters-on-sign: {touches: [letters, sign]}
  row-of-windows: {count: window, min: 3}
  roof-on-top: {position: roof, above: building, by: centre}
unchecked: [the roof is rounded]
