task: spiral-staircase
lane: object
likeness: a spiral staircase
parts:
  step: {words: [tread, stair], looks: a spiral of steps, shape: [sheet], size: 0.22, count: [10, 30]}
  column: {words: [pole, central post, center post, newel], looks: a tall pole, shape: [rod], size: 0.8}
  other: [rail, handrail, baluster, base, landing, finial]
checks:
  many-steps: {count: step, min: 8}
  steps-attached: {touches: [step, column]}
  steps-wind: {curved: step, winds: column, degrees: [180, 3600]}
  column-upright: {direction: column, axis: up, degrees: [0, 5]}
