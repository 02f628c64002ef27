task: house-number-47
lane: object
title: A house number
likeness: a black plaque with a brass house number
flat: true
parts:
  plaque: {words: [plate, panel, board], looks: a black plaque, shape: [sheet], size: 0.65, colour: [black]}
  plinth: {words: [base, pedestal, footing], looks: a low plinth, size: 0.7, place: bottom}
  number: {words: [numeral, digit, four, seven], looks: the number 47, size: 0.3, count: [1, 8], colour: [brass], blends: true}
  other: [screw, bolt, rivet, border, trim]
checks:
  number-readable: {text: number, on: plaque, reads: "47", from: front}
  number-brass: {colour: number, is: [brass, yellow]}
  number-raised: {position: number, front: plaque, over: [x, y]}
  plaque-black: {colour: plaque, is: black, share: 0.4}
  plaque-upright: {direction: plaque.largest, normal: up, degrees: [65, 90]}
  plinth-low: {size: [plinth, plaque], ratio: [y, y], within: [0, 1], whole: true}
  plaque-on-plinth: {rests-on: [plaque, plinth]}
