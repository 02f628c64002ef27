task: varsity-jacket-number-23
lane: object
parts:
  body: [jacket, torso]
  sleeve: []
  number: [digit, numeral, letter, text, chenille]
  stand: [pole, base, hanger]
  other: [cuff, collar, button]
checks:
  number-readable: {text: number, on: body, reads: "23", from: behind}
  two-sleeves: {count: sleeve, min: 2, max: 2}
  sleeves-attached: {touches: [sleeve, body]}
  jacket-on-stand: {touches: [body, stand]}
unchecked: [wool, leather, chenille]
