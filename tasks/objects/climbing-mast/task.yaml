task: climbing-mast
lane: object
title: Pegs winding up a mast
likeness: a tall pole with pegs sticking out of it
parts:
  mast: {words: [pole, column], looks: a tall pole, shape: [rod], size: 0.9}
  peg: {words: [rung], looks: short pegs, shape: [rod], size: 0.12, count: [8, 16]}
checks:
  twelve-pegs: {count: peg, min: 12, max: 12}
  pegs-wind: {curved: peg, winds: mast, degrees: [360, 3600]}
  pegs-fixed: {touches: [peg, mast]}
  mast-upright: {direction: mast, axis: up, degrees: [0, 3]}
