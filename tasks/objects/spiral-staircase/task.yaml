task: spiral-staircase
lane: object
parts:
  step: [tread, stair]
  column: [pole, central post, center post, newel]
  other: [rail, handrail, baluster, base, landing, finial]
checks:
  many-steps: {count: step, min: 8}
  steps-attached: {touches: [step, column]}
  steps-wind: {curved: step, winds: column, degrees: [180, 3600]}
  column-upright: {direction: column, axis: up, degrees: [0, 5]}
