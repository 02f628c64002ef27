task: watering-can-on-railing
lane: object
parts:
  can: [body, spout, rose]
  handle: [hook]
  railing: [rail, baluster, post, balcony]
checks:
  can-hangs: {hangs-on: [can+handle, railing]}
  handle-on-railing: {touches: [handle, railing], any: true}
  handle-on-can: {touches: [handle, can]}
  can-not-embedded: {clear: [can, railing]}
