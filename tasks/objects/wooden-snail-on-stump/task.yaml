task: wooden-snail-on-stump
lane: object
parts:
  snail: [body, foot, head, tentacle, stalk]
  shell: [whorl]
  stump: [trunk, bark, root]
checks:
  snail-dark-wood: {colour: snail+shell, is: [dark-brown, wood]}
  snail-on-stump: {rests-on: [snail+shell, stump]}
  shell-on-snail: {touches: [shell, snail]}
unchecked: [looks carved, the shell is a spiral]
