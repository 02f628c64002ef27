task: paintbrush-on-can
lane: object
parts:
  brush: [paintbrush, bristle, ferrule]
  can: [tin, rim, bail]
  paint: [drip]
  other: [lid]
checks:
  brush-rests-across: {rests-on: [brush, can], across: true}
  can-open: {hollow: can, is: cavity, from: above}
  brush-not-embedded: {clear: [brush, can]}
