task: wreath-on-nail
lane: object
title: A wreath on a nail
likeness: a green wreath hanging on a board
flat: true
parts:
  wreath: {looks: a green wreath, size: 0.4, colour: [green]}
  nail: {looks: a nail, shape: [rod], size: 0.15}
  board: {words: [wall], looks: a board, shape: [sheet], size: 0.8}
checks:
  wreath-hangs: {hangs-on: [wreath, nail]}
  wreath-open: {hollow: wreath, is: hole}
  nail-through-wreath: {through: [nail, wreath]}
  nail-in-board: {touches: [nail, board]}
  wreath-green: {colour: wreath, is: green}
