task: horseshoe-on-square-peg
lane: object
likeness: an iron horseshoe hanging on a peg
flat: true
parts:
  horseshoe: {words: [shoe], looks: a horseshoe, shape: [bent], size: 0.4}
  peg: {looks: a short square peg, near: horseshoe, size: 0.2}
  other: [wall, board, backboard, post, plate, base]
checks:
  horseshoe-hangs: {hangs-on: [horseshoe, peg]}
  peg-through-horseshoe: {through: [peg, horseshoe]}
  horseshoe-curved: {curved: horseshoe, degrees: [120, 360]}
  horseshoe-iron: {material: horseshoe, is: metal}
  horseshoe-not-embedded: {clear: [horseshoe, peg]}
  peg-square: {form: peg, is: blocky}
