task: sled-against-porch-rail
lane: object
likeness: a wooden toboggan leaning on a porch railing
parts:
  sled: {words: [toboggan, slat, nose, runner, sledge, cleat, curl, sled deck, side rail], looks: a wooden toboggan, size: 0.5, colour: [wood]}
  rail: {words: [railing, baluster, handrail, post, spindle, newel, banister], looks: a railing, size: 0.75}
  porch: {words: [deck, floor], looks: a wooden floor, shape: [sheet], size: 0.75, place: bottom}
  other: [rope]
checks:
  sled-leans: {leans-on: [sled, rail]}
  sled-wooden: {colour: sled, is: [wood, dark-brown], share: 0.4}
  sled-not-embedded: {clear: [sled, rail]}
  nose-curved: {size: sled, ratio: [S, L], within: [0.07, 1], whole: true}
  reaches-top-rail: {level: sled, in: rail, at: top, within: [0.75, 3]}
  nose-up: {ask: "Is the curled end of the sled at the top, on the rail?"}
