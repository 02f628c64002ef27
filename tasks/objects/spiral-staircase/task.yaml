task: spiral-staircase
lane: object
likeness: a spiral staircase
parts:
  step: {words: [tread, stair], looks: a spiral of steps, shape: [sheet], size: 0.22, count: [10, 30]}
  column: {words: [pole, central post, center post, newel, pillar, core, shaft], looks: a tall pole, shape: [rod], size: 0.8}
  bracket: [sleeve, collar, hub]
  railing: {words: [rail, handrail, baluster, banister, spindle], looks: a spiral handrail with thin balusters, size: 0.8}
  other: [base, landing, finial]
checks:
  many-steps: {count: step, min: 6}
  steps-attached: {touches: [step, column], via: [bracket]}
  steps-wind: {curved: step, winds: column, degrees: [180, 3600]}
  column-upright: {direction: column, axis: up, degrees: [0, 5]}
  steps-rise: {size: [step, column], ratio: [y, y], within: [0.35, 3], whole: true}
