task: jester-hat
lane: object
parts:
  hat: [cap, crown, diamond]
  point: [horn, tail, prong]
  bell: []
  brim: [roll, cuff]
  stand: [pole, base]
checks:
  three-bells: {count: bell, min: 3, max: 3}
  bells-attached: {touches: [bell, rest]}
  points-droop: {curved: point, degrees: [45, 400]}
  hat-on-stand: {touches: [brim+hat+point, stand]}
unchecked: [diamonds in three colours, the brim is rolled]
