task: pirate-hook-mug
lane: object
likeness: a pirate's hook holding a mug
parts:
  hook: {looks: a steel hook, shape: [bent], size: 0.3, colour: [silver, grey, brass]}
  mug: {words: [tankard, stein, cup], looks: a mug, size: 0.4}
  handle: {looks: a curved handle, of: mug, shape: [bent], size: 0.22}
  other: {words: [cuff, sleeve, arm, stand, base, socket, collar, stump, wrist, hook cup], looks: a pirate's cuff, size: 0.4}
  drink: [beer, ale, grog, rum, foam, froth, liquid]
checks:
  hook-curved: {curved: hook, degrees: [120, 720]}
  hook-through-handle: {through: [hook, handle]}
  hook-holds-handle: {touches: [hook, handle]}
  handle-on-mug: {touches: [handle, mug]}
  mug-hollow: {hollow: mug, is: cavity}
  hook-not-embedded: {clear: [hook, mug]}
