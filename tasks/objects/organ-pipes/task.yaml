task: organ-pipes
lane: object
title: A row of organ pipes
likeness: a row of brass organ pipes on a wooden box
parts:
  pipe: {words: [tube, pipe base], looks: a row of brass pipes, shape: [rod], size: 0.45, count: [5, 9], colour: [brass]}
  chest: {words: [windchest, box, base, case, cabinet, toeboard, board, plinth], looks: a wooden box, size: 0.65, colour: [wood, dark-brown], place: bottom}
checks:
  seven-pipes: {count: pipe, min: 7, max: 7}
  pipes-shorten: {size: pipe, order: y, along: right}
  pipes-open: {hollow: pipe, is: cavity, from: above}
  pipes-on-chest: {rests-on: [pipe, chest]}
  pipes-brass: {colour: pipe, is: [brass, yellow]}
  chest-wooden: {colour: chest, is: [wood, dark-brown]}
