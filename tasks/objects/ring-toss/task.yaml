task: ring-toss
lane: object
title: Two rings on a peg
likeness: a ring toss game, two blue rings over a peg on a base
parts:
  peg: {words: [stake, post, pole, dowel], looks: an upright peg, shape: [rod], size: 0.5}
  base: {words: [board, platform], looks: a square base, shape: [sheet], size: 0.6, place: bottom}
  ring: {words: [quoit, hoop], looks: two blue rings, shape: [bent], size: 0.35, count: [2, 2], colour: [blue]}
checks:
  two-rings: {count: ring, min: 2, max: 2}
  rings-blue: {colour: ring, is: blue}
  peg-through-rings: {through: [peg, ring]}
  peg-upright: {direction: peg, axis: up, degrees: [0, 5]}
  rings-on-base: {rests-on: [ring, base], whole: true}
  rings-together: {touches: ring}
  rings-stacked: {size: ring, ratio: [L, M], within: [1, 1.75], whole: true}
  base-square: {form: base.largest, is: round, from: above, items: [0, 0]}
