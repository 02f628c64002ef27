task: wreath-on-nail
lane: object
title: A wreath on a nail
parts:
  wreath: []
  nail: []
  board: [wall]
checks:
  wreath-hangs: {hangs-on: [wreath, nail]}
  wreath-open: {hollow: wreath, is: hole}
  nail-through-wreath: {through: [nail, wreath]}
  nail-in-board: {touches: [nail, board]}
  wreath-green: {colour: wreath, is: green}
