task: wooden-snail-on-stump
lane: object
likeness: a wooden snail on a tree stump
parts:
  snail: {words: [body, foot, head, tentacle, stalk, neck, eye, eyestalk, antenna, feeler, tail], looks: a slug with two feelers, size: 0.45, place: top}
  shell: {words: [whorl, spiral, coil], looks: a spiral snail shell, size: 0.28, place: top}
  stump: {words: [trunk, bark, root, log], looks: a tree stump, size: 0.6, place: bottom}
  other: [moss, mushroom, grass, leaf]
checks:
  snail-dark-wood: {colour: snail+shell, is: [dark-brown, wood, black]}
  snail-on-stump: {rests-on: [snail+shell, stump], whole: true}
  shell-on-snail: {touches: [shell, snail], whole: true}
unchecked: [looks carved]
