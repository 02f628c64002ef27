task: orange-crate-pyramid
lane: object
likeness: a wooden crate with a pile of oranges
parts:
  orange: {words: [fruit], looks: a pile of oranges, shape: [ball], size: 0.13, count: [10, 100], colour: [orange]}
  crate: {words: [slat, plank, board, post, batten], looks: an empty wooden crate, size: 0.75, colour: [wood]}
  other: [leaf, stem, calyx, label, nail, sign, price, tag, chalkboard]
checks:
  many-oranges: {count: orange, min: 5}
  oranges-orange: {colour: orange, is: orange}
  crate-hollow: {hollow: crate, is: cavity, from: above}
  oranges-in-crate: {inside: [orange, crate], share: 0.15, any: true}
  oranges-not-embedded: {clear: [orange, crate]}
  oranges-in-pyramid: {tapers: orange, toward: up, whole: true}
