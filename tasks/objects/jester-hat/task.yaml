task: jester-hat
lane: object
likeness: a jester's hat with bells on a stand
parts:
  hat: {words: [cap, crown, diamond], looks: a jester's hat, size: 0.65}
  point: {words: [horn, tail, prong, liripipe, peak, spike], looks: three drooping horns of cloth, of: hat, shape: [bent], size: 0.35, count: [3, 3], blends: true}
  bell: {words: [jingle], looks: three small golden balls, of: hat, shape: [ball], size: 0.06, count: [3, 3], colour: [brass, yellow, silver]}
  brim: {words: [roll, cuff, band, rim], looks: a thick ring, of: hat, shape: [bent], size: 0.3}
  stand: {words: [pole, post, base, foot, block, mannequin, head form], looks: a hat stand with a round base, size: 0.55, place: bottom}
checks:
  three-bells: {count: bell, min: 3, max: 3}
  bells-attached: {touches: [bell, rest]}
  points-droop: {curved: point, degrees: [45, 400]}
  hat-on-stand: {touches: [brim+hat+point, stand], whole: true}
  brim-rolled: {hollow: brim, is: hole, any: true}
  diamond-pattern: {ask: "Does the hat have a pattern of diamonds in three colours?"}
