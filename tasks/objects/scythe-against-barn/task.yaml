task: scythe-against-barn
lane: object
parts:
  snath: [scythe, handle, shaft, grip]
  blade: []
  barn: [wall, plank, board, siding, batten]
checks:
  scythe-leans: {leans-on: [snath+blade, barn]}
  blade-up: {position: blade, above: snath, by: centre}
  blade-on-snath: {touches: [blade, snath]}
  scythe-not-embedded: {clear: [snath+blade, barn]}
unchecked: [the blade points outward]
