task: two-headed-snake
lane: object
likeness: a snake with two heads
parts:
  head: {words: [skull, snout, jaw, muzzle, cranium], looks: two snake heads, size: 0.15, count: [2, 2], place: top}
  body: {words: [tail, coil, torso, trunk], looks: a coiled snake's body, shape: [bent], size: 0.7}
  neck: {looks: two curved necks, size: 0.3, count: [2, 2], blends: true}
  other: [eye, tongue, fang, pupil, nostril, tooth, scale, spot, rattle, rock, base]
checks:
  two-heads: {count: head, min: 2, max: 2}
  heads-attached: {touches: [head, body], via: [neck, rest]}
  body-curved: {curved: body, degrees: [45, 3600], any: true}
