task: eat-serving-tray
lane: object
likeness: a rectangular steel serving tray
flat: true
parts:
  tray: {words: [base, rim, floor, wall, lip, platter, pan], looks: a steel tray, shape: [sheet], size: 0.85, colour: [silver, grey]}
  letters: {words: [text, lettering, word, glyph, decal, inscription, stroke], looks: the word EAT, count: [1, 14], blends: true}
  other: [handle, grip]
checks:
  word-readable: {text: letters, on: tray, reads: EAT, from: above}
  tray-steel: {colour: tray, is: [silver, grey, white]}
  tray-metal: {material: tray, is: metal}
  tray-flat: {size: tray, ratio: [M, S], within: [3, 500], whole: true}
  tray-rectangular: {looks: tray, like: a rectangular tray, unlike: [a round tray, an oval plate]}
unchecked: [the brushed finish]
