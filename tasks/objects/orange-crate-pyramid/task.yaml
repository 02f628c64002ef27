task: orange-crate-pyramid
lane: object
parts:
  orange: [fruit]
  crate: [slat, plank]
  other: [leaf, stem, calyx, label, nail]
checks:
  many-oranges: {count: orange, min: 10}
  oranges-orange: {colour: orange, is: orange}
  crate-hollow: {hollow: crate, is: cavity, from: above}
  oranges-in-crate: {inside: [orange, crate], share: 0.15, any: true}
  oranges-not-embedded: {clear: [orange, crate]}
unchecked: [the pyramid shape]
