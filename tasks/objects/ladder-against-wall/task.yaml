task: ladder-against-wall
lane: object
title: A ladder leaning on a wall
likeness: a wooden ladder leaning on a brick wall
flat: true
parts:
  ladder: {words: [rail, stile, stringer, upright], looks: a wooden ladder, size: 0.6, colour: [wood]}
  rung: {words: [step, tread, crossbar], looks: a row of short bars, of: ladder, shape: [rod], size: 0.15, count: [4, 9]}
  wall: {words: [brick, brickwork, mortar, coping], looks: a red brick wall, size: 0.7, colour: [red, copper]}
checks:
  ladder-leans: {leans-on: [ladder+rung, wall]}
  six-rungs: {count: rung, min: 6, max: 6}
  rungs-fixed: {touches: [rung, ladder]}
  wall-red: {colour: wall, is: [red, copper], share: 0.35}
  ladder-wooden: {colour: ladder+rung, is: [wood, dark-brown, brass, copper, ivory]}
  ladder-not-embedded: {clear: [ladder+rung, wall]}
unchecked: [the pattern of the bricks]
