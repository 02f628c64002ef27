task: spatula-on-pan
lane: object
parts:
  spatula: [turner, blade]
  pan: [skillet, rim]
checks:
  spatula-rests: {rests-on: [spatula, pan], across: true}
  pan-hollow: {hollow: pan, is: cavity, from: above}
  spatula-not-embedded: {clear: [spatula, pan]}
