task: treasure-chest-open-lid
lane: object
likeness: a wooden treasure chest with its lid open
parts:
  lid: {looks: the curved lid of a chest, size: 0.6, place: top}
  chest: {words: [base, body, box], looks: an open wooden box, size: 0.6, place: bottom}
  other: [hinge, treasure, coin, gem, gold, prop, lock]
checks:
  chest-hollow: {hollow: chest, is: cavity, from: above}
  lid-attached: {touches: [lid, chest], via: [other]}
  lid-open: {direction: lid, normal: up, degrees: [15, 90]}
