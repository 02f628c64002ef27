task: watering-can-on-railing
lane: object
likeness: a watering can hanging on a balcony railing
flat: true
parts:
  can: {words: [body, spout, rose, tank, sprinkler, nozzle], looks: a watering can, size: 0.35}
  handle: {words: [hook, grip, bail], looks: a curved handle, of: can, shape: [bent], size: 0.17, count: [1, 2]}
  railing: {words: [rail, baluster, post, balcony, handrail, balustrade, spindle, picket], looks: a railing, size: 0.85}
checks:
  can-hangs: {hangs-on: [can+handle, railing]}
  handle-on-railing: {touches: [handle, railing], any: true}
  handle-on-can: {touches: [handle, can], any: true}
  can-not-embedded: {clear: [can, railing]}
  has-spout: {looks: can+handle, like: a watering can with a spout, unlike: [a bucket, a mug]}
  spout-sticks-out: {tapers: can, whole: true}
