task: organ-pipes
lane: object
title: A row of organ pipes
parts:
  pipe: []
  chest: [box, base]
checks:
  seven-pipes: {count: pipe, min: 7, max: 7}
  pipes-shorten: {size: pipe, order: y, along: right}
  pipes-open: {hollow: pipe, is: cavity, from: above}
  pipes-on-chest: {rests-on: [pipe, chest]}
  pipes-brass: {colour: pipe, is: brass}
