task: treasure-chest-open-lid
lane: object
parts:
  lid: []
  chest: [base, body, box]
  other: [hinge, treasure, coin, gem, gold, prop, lock]
checks:
  chest-hollow: {hollow: chest, is: cavity, from: above}
  lid-attached: {touches: [lid, chest], via: [other]}
  lid-open: {direction: lid, normal: up, degrees: [15, 90]}
unchecked: [looks like a dungeon chest]
