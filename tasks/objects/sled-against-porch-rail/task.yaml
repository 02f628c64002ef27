task: sled-against-porch-rail
lane: object
likeness: a wooden toboggan leaning on a porch railing
parts:
  sled: {words: [toboggan, slat, nose, runner], looks: a wooden toboggan, size: 0.5, colour: [wood]}
  rail: {words: [railing, baluster, handrail, post], looks: a railing, size: 0.75}
  porch: {words: [deck, floor], looks: a wooden floor, shape: [sheet], size: 0.75, place: bottom}
  other: [rope]
checks:
  sled-leans: {leans-on: [sled, rail]}
  sled-wooden: {colour: sled, is: wood, share: 0.4}
  sled-not-embedded: {clear: [sled, rail]}
  nose-curved: {form: sled, is: rounded, share: 0.05}
  reaches-top-rail: {level: sled, in: rail, at: top, within: [0.75, 3]}
