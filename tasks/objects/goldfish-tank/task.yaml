task: goldfish-tank
lane: object
title: A fish in a tank
likeness: a glass tank with a goldfish and a plant
flat: true
parts:
  tank: {words: [glass, aquarium, pane, wall, bowl], looks: an empty glass tank, size: 0.8, colour: [clear]}
  plant: {words: [weed, seaweed, kelp, leaf, leaves, stem, stalk, frond], looks: a green plant, size: 0.35, colour: [green]}
  fish: {words: [goldfish, fin, tail], looks: an orange fish, size: 0.2, colour: [orange]}
  water: {looks: a block of blue water, size: 0.7, colour: [clear], blends: true}
  other: [gravel, sand, substrate, pebble, rock, stone, bubble, rim, frame, trim]
checks:
  tank-clear: {material: tank, is: clear}
  tank-open: {hollow: tank, is: cavity, from: above}
  fish-in-tank: {inside: [fish, tank], share: 0.95}
  fish-at-plant: {touches: [fish, plant], any: true}
  fish-orange: {colour: fish, is: orange, share: 0.4}
  one-fish: {count: fish, min: 1, max: 1}
  plant-green: {colour: plant, is: [green, teal]}
  plant-in-tank: {inside: [plant, tank], whole: true}
  fish-shaped: {looks: fish, like: a fish, unlike: [a ball, a block]}
