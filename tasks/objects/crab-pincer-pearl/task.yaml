task: crab-pincer-pearl
lane: object
likeness: a crab claw holding a pearl
parts:
  pincer: {words: [claw, finger, dactyl, palm, crab, jaw, tooth, pollex, propodus, chela, carpus, merus, wrist, arm, knuckle, prong], looks: a crab claw, size: 0.85}
  pearl: {words: [orb], looks: a white pearl, shape: [ball], size: 0.17, colour: [white, ivory, silver, pink]}
  other: [base, rock, sand, stand, highlight]
checks:
  one-pearl: {count: pearl, min: 1, max: 1}
  pearl-round: {size: pearl, ratio: [L, S], within: [1, 1.3]}
  pearl-held: {touches: [pearl, pincer]}
  pearl-not-embedded: {clear: [pearl, pincer]}
  pearl-between-fingers: {inside: [pearl, pincer], share: 0.12}
