task: ram-horn-through-ring
lane: object
parts:
  horn: [ridge]
  ring: []
  support: [chain, cord, rope, stand, hook, post, link]
checks:
  horn-through-ring: {through: [horn, ring]}
  horn-curled: {curved: horn, degrees: [150, 1440]}
  ring-brass: {colour: ring, is: brass}
  ring-hangs: {touches: [ring, support]}
  horn-not-embedded: {clear: [horn, ring]}
