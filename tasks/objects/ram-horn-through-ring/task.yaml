task: ram-horn-through-ring
lane: object
likeness: a curled ram's horn through a hanging brass ring
parts:
  horn: {words: [ridge, growth ring, horn base], looks: a curled ram's horn, size: 0.45, colour: [ivory, wood]}
  ring: {words: [hoop], looks: a brass ring, shape: [bent], size: 0.3, colour: [brass]}
  support: {words: [chain, cord, rope, stand, hook, post, link, string, strap, arm, beam, bracket, hanger, gallows, base], looks: a chain and a stand, size: 0.7}
checks:
  horn-through-ring: {through: [horn, ring]}
  horn-curled: {curved: horn, degrees: [150, 1440]}
  ring-brass: {colour: ring, is: [brass, yellow]}
  ring-hangs: {hangs-on: [ring, support], tied: true, any: true}
  horn-not-embedded: {clear: [horn, ring]}
