task: wooden-snail-on-stump
lane: object
likeness: a wooden snail on a tree stump
parts:
  snail: {words: [body, foot, head, tentacle, stalk], looks: a slug with two feelers, size: 0.45, place: top}
  shell: {words: [whorl], looks: a spiral snail shell, size: 0.28, place: top}
  stump: {words: [trunk, bark, root], looks: a tree stump, size: 0.6, place: bottom}
checks:
  snail-dark-wood: {colour: snail+shell, is: [dark-brown, wood]}
  snail-on-stump: {rests-on: [snail+shell, stump]}
  shell-on-snail: {touches: [shell, snail]}
unchecked: [looks carved]
