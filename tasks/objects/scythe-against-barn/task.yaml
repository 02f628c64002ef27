task: scythe-against-barn
lane: object
likeness: a scythe leaning on a wooden barn wall
flat: true
parts:
  snath: {words: [scythe, handle, shaft, grip], looks: a long wooden handle, shape: [rod], size: 0.45, colour: [wood, dark-brown]}
  blade: {looks: a curved steel blade, size: 0.2, colour: [silver, grey]}
  barn: {words: [wall, plank, board, siding, batten], looks: a barn wall, size: 0.85}
checks:
  scythe-leans: {leans-on: [snath+blade, barn]}
  blade-up: {position: blade, above: snath, by: centre}
  blade-on-snath: {touches: [blade, snath]}
  scythe-not-embedded: {clear: [snath+blade, barn]}
  blade-outward: {ask: "Does the blade point away from the wall or along it, and not into it?"}
