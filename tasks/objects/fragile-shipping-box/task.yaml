task: fragile-shipping-box
lane: object
likeness: a cardboard shipping box
flat: true
parts:
  box: {words: [carton, cardboard], looks: a cardboard box, size: 0.7, colour: [wood]}
  letters: {words: [text, lettering, word, glyph, stamp, decal, print, fragile], looks: the red word FRAGILE, count: [1, 60], colour: [red], blends: true}
  arrow: {looks: arrows pointing up, size: 0.12, count: [2, 12], blends: true}
  other: [tape, label]
checks:
  word-readable: {text: letters, on: box, reads: FRAGILE}
  box-cardboard: {colour: box, is: [wood, brass, copper, ivory]}
  word-on-two-sides: {text: letters, on: box, reads: FRAGILE, sides: 2}
  word-red: {colour: all, is: red, share: 0.0015}
  arrows-point-up: {ask: "Are there arrows pointing up next to the word FRAGILE?"}
  corner-dented: {ask: "Is a corner of the box dented?"}
