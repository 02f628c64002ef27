task: paintbrush-on-can
lane: object
likeness: a paintbrush lying on an open can of paint
parts:
  brush: {words: [paintbrush, bristle, ferrule], looks: a paintbrush, size: 0.65}
  can: {words: [tin, bucket, pail, rim, bail, lid], looks: an open paint can, size: 0.55}
  paint: [drip, drop, puddle]
  other: [stick, stirrer]
checks:
  brush-rests-across: {rests-on: [brush, can], across: true}
  can-open: {hollow: can, is: cavity, from: above, any: true}
  brush-not-embedded: {clear: [brush, can]}
