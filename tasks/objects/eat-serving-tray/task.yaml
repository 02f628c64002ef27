task: eat-serving-tray
lane: object
parts:
  tray: [base, rim, floor, wall, lip]
  letters: [text, lettering, word, glyph]
  other: [handle]
checks:
  word-readable: {text: letters, on: tray, reads: EAT, from: above}
  tray-steel: {colour: tray, is: [silver, grey]}
  tray-metal: {material: tray, is: metal}
  tray-flat: {size: tray, ratio: [M, S], within: [3, 500]}
unchecked: [the brushed finish]
