task: house-number-47
lane: object
title: A house number
likeness: a black plaque with a brass house number
flat: true
parts:
  plaque: {words: [plate], looks: a black plaque, shape: [sheet], size: 0.65, colour: [black]}
  plinth: {words: [base], looks: a low plinth, size: 0.7, place: bottom}
  number: {words: [numeral, digit], looks: the number 47, size: 0.3, count: [1, 8], colour: [brass], blends: true}
checks:
  number-readable: {text: number, on: plaque, reads: "47", from: front}
  number-brass: {colour: number, is: brass}
  number-raised: {position: number, front: plaque, over: [x, y]}
  plaque-on-plinth: {rests-on: [plaque, plinth]}
