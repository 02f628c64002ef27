task: spatula-on-pan
lane: object
likeness: a spatula lying across a frying pan
parts:
  spatula: {words: [turner, blade, flipper], looks: a spatula, size: 0.6}
  pan: {words: [skillet, rim, frypan], looks: a frying pan, size: 0.8}
checks:
  spatula-rests: {rests-on: [spatula, pan], across: true}
  pan-hollow: {hollow: pan, is: cavity, from: above}
  spatula-not-embedded: {clear: [spatula, pan]}
  spatula-at-rim: {level: spatula, in: pan, within: [0.35, 10]}
