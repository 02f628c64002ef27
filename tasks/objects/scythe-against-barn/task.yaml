task: scythe-against-barn
lane: object
likeness: a scythe leaning on a wooden barn wall
flat: true
parts:
  snath: {words: [scythe, handle, shaft, grip, snaith, nib], looks: a long wooden handle, shape: [rod], size: 0.45, colour: [wood, dark-brown]}
  blade: {words: [tang], looks: a curved steel blade, size: 0.2, colour: [silver, grey]}
  barn: {words: [wall, plank, board, siding, batten, trim, door, roof], looks: a barn wall, size: 0.85}
  other: [ground, floor, grass, hay]
checks:
  scythe-leans: {leans-on: [snath+blade, barn]}
  blade-up: {position: blade, above: snath, by: centre}
  blade-on-snath: {touches: [blade, snath]}
  scythe-not-embedded: {clear: [snath+blade, barn]}
  blade-outward: {ask: "Does the blade point away from the wall or along it, and not into it?"}
