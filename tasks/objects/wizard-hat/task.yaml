task: wizard-hat
lane: object
likeness: a blue wizard's hat with silver stars and moons
parts:
  cone: {words: [crown, tip], looks: a tall bent cone, size: 0.6, colour: [blue]}
  brim: {looks: a wide round brim, of: cone, shape: [sheet], size: 0.65, colour: [blue], place: bottom, blends: true}
  band: {words: [hatband, belt, strap, ribbon], looks: a ring-shaped band, shape: [bent], size: 0.33}
  buckle: {words: [clasp, prong], looks: a small square buckle, near: band, size: 0.08}
  ornament: {words: [star, moon, crescent, decoration], looks: small silver stars and moons, size: 0.06, count: [4, 30], colour: [silver, white]}
checks:
  hat-blue: {colour: cone+brim, is: blue}
  cone-bends: {curved: cone, degrees: [10, 400], whole: true}
  brim-wide: {size: [brim, cone], ratio: [M, S], within: [1.4, 10]}
  ornaments-silver: {colour: ornament, is: [silver, white]}
  ornaments-stuck-on: {touches: [ornament, cone+brim+band], via: [rest]}
  buckle-on-band: {touches: [buckle, band], any: true}
  stars-and-moons: {looks: ornament, like: stars and crescent moons, unlike: [round dots, small squares]}
unchecked: [floppy]
