task: pirate-hook-mug
lane: object
parts:
  hook: []
  mug: [tankard, cup]
  handle: []
  other: [cuff, sleeve, arm, stand, base]
checks:
  hook-curved: {curved: hook, degrees: [120, 720]}
  hook-through-handle: {through: [hook, handle]}
  hook-holds-handle: {touches: [hook, handle]}
  handle-on-mug: {touches: [handle, mug]}
  mug-hollow: {hollow: mug, is: cavity}
