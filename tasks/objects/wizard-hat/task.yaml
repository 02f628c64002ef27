task: wizard-hat
lane: object
parts:
  cone: [crown]
  brim: []
  band: []
  buckle: []
  ornament: [star, moon, crescent, decoration]
checks:
  hat-blue: {colour: cone+brim, is: blue}
  cone-bends: {curved: cone, degrees: [20, 300]}
  brim-wide: {size: [brim, cone], ratio: [M, S], within: [1.4, 10]}
  ornaments-silver: {colour: ornament, is: [silver, white]}
  ornaments-stuck-on: {touches: [ornament, cone+brim+band]}
  buckle-on-band: {touches: [buckle, band]}
unchecked: [the brim is floppy]
