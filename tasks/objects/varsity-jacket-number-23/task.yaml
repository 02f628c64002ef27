task: varsity-jacket-number-23
lane: object
likeness: a varsity jacket on a display stand
parts:
  body: {words: [jacket, torso], looks: a sleeveless jacket, size: 0.42}
  sleeve: {looks: two sleeves, size: 0.38, count: [2, 2]}
  number: {words: [digit, numeral, letter, text, chenille], looks: the number 23, size: 0.15, count: [1, 12], blends: true}
  stand: {words: [pole, base, hanger, mannequin, pedestal, post], looks: a pole on a round base, shape: [rod], size: 0.6, place: bottom}
  other: [cuff, collar, button, waistband, pocket, placket, zipper]
checks:
  number-readable: {text: number, on: body, reads: "23", from: behind}
  two-sleeves: {count: sleeve, min: 2, max: 2}
  sleeves-attached: {touches: [sleeve, body], via: [other]}
  jacket-on-stand: {touches: [body, stand], via: [other, rest], whole: true}
unchecked: [wool, leather, chenille]
