task: crab-pincer-pearl
lane: object
parts:
  pincer: [claw, finger, dactyl, palm, crab, jaw, tooth]
  pearl: []
checks:
  one-pearl: {count: pearl, min: 1, max: 1}
  pearl-round: {size: pearl, ratio: [L, S], within: [1, 1.3]}
  pearl-held: {touches: [pearl, pincer]}
  pearl-not-embedded: {clear: [pearl, pincer]}
unchecked: [looks like a crab's pincer]
