task: ladder-against-wall
lane: object
title: A ladder leaning on a wall
parts:
  ladder: [rail, stile]
  rung: [step]
  wall: [brick]
checks:
  ladder-leans: {leans-on: [ladder+rung, wall]}
  six-rungs: {count: rung, min: 6, max: 6}
  rungs-fixed: {touches: [rung, ladder]}
  wall-red: {colour: wall, is: [red, copper]}
  ladder-not-embedded: {clear: [ladder+rung, wall]}
unchecked: [the bricks]
