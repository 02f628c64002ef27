task: two-headed-snake
lane: object
parts:
  head: [skull, snout]
  body: [tail, coil]
  neck: []
  other: [eye, tongue, fang]
checks:
  two-heads: {count: head, min: 2, max: 2}
  heads-attached: {touches: [head, body], via: [neck]}
  body-curved: {curved: body, degrees: [45, 3600]}
unchecked: [looks like a snake]
