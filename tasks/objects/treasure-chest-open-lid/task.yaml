task: treasure-chest-open-lid
lane: object
likeness: a wooden treasure chest with its lid open
parts:
  lid: {words: [dome, cover], looks: the curved lid of a chest, size: 0.6, place: top}
  chest: {words: [base, body, box], looks: an open wooden box, size: 0.65, place: bottom}
  treasure: {words: [coin, gem, gold, hoard, loot, jewel], looks: a heap of gold coins, size: 0.45, count: [1, 200], colour: [yellow, brass], near: chest, blends: true}
  other: [hinge, prop, stick, strut, stay, chain, lock]
checks:
  chest-hollow: {hollow: chest, is: cavity, from: above, whole: true}
  lid-attached: {touches: [lid, chest], via: [other], whole: true}
  lid-open: {direction: lid, normal: up, degrees: [12, 90], whole: true}
  lid-swung-up: {level: lid, in: chest, within: [0.85, 100], whole: true}
