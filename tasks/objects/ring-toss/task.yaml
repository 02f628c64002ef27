task: ring-toss
lane: object
title: Two rings on a peg
parts:
  peg: [stake]
  base: []
  ring: [quoit]
checks:
  two-rings: {count: ring, min: 2, max: 2}
  rings-blue: {colour: ring, is: blue}
  peg-through-rings: {through: [peg, ring]}
  peg-upright: {direction: peg, axis: up, degrees: [0, 5]}
  rings-on-base: {rests-on: [ring, base]}
