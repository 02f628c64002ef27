task: horseshoe-on-square-peg
lane: object
parts:
  horseshoe: [shoe]
  peg: []
  other: [wall, board, backboard, post, plate, base]
checks:
  horseshoe-hangs: {hangs-on: [horseshoe, peg]}
  peg-through-horseshoe: {through: [peg, horseshoe]}
  horseshoe-curved: {curved: horseshoe, degrees: [120, 360]}
  horseshoe-iron: {material: horseshoe, is: metal}
  horseshoe-not-embedded: {clear: [horseshoe, peg]}
unchecked: [the peg is square]
