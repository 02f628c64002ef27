task: climbing-mast
lane: object
title: Pegs winding up a mast
parts:
  mast: [pole, column]
  peg: [rung]
checks:
  twelve-pegs: {count: peg, min: 12, max: 12}
  pegs-wind: {curved: peg, winds: mast, degrees: [360, 3600]}
  pegs-fixed: {touches: [peg, mast]}
  mast-upright: {direction: mast, axis: up, degrees: [0, 3]}
