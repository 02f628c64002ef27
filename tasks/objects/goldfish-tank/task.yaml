task: goldfish-tank
lane: object
title: A fish in a tank
parts:
  tank: [glass, aquarium]
  plant: [weed]
  fish: [goldfish, fin, tail]
checks:
  tank-clear: {material: tank, is: clear}
  tank-open: {hollow: tank, is: cavity, from: above}
  fish-in-tank: {inside: [fish, tank], share: 0.95}
  fish-at-plant: {touches: [fish, plant]}
  fish-orange: {colour: fish, is: orange}
unchecked: [looks like a fish]
