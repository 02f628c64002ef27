task: house-number-47
lane: object
title: A house number
parts:
  plaque: [plate]
  plinth: [base]
  number: [numeral, digit]
checks:
  number-readable: {text: number, on: plaque, reads: "47", from: front}
  number-brass: {colour: number, is: brass}
  number-raised: {position: number, front: plaque, over: [x, y]}
  plaque-on-plinth: {rests-on: [plaque, plinth]}
