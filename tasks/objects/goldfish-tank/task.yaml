task: goldfish-tank
lane: object
title: A fish in a tank
likeness: a glass tank with a goldfish and a plant
flat: true
parts:
  tank: {words: [glass, aquarium], looks: an empty glass tank, size: 0.8, colour: [clear]}
  plant: {words: [weed], looks: a green plant, size: 0.35, colour: [green]}
  fish: {words: [goldfish, fin, tail], looks: an orange fish, size: 0.2, colour: [orange]}
checks:
  tank-clear: {material: tank, is: clear}
  tank-open: {hollow: tank, is: cavity, from: above}
  fish-in-tank: {inside: [fish, tank], share: 0.95}
  fish-at-plant: {touches: [fish, plant]}
  fish-orange: {colour: fish, is: orange}
  fish-shaped: {looks: fish, like: a fish, unlike: [a ball, a block]}
