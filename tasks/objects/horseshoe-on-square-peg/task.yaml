task: horseshoe-on-square-peg
lane: object
likeness: an iron horseshoe hanging on a peg
flat: true
parts:
  horseshoe: {words: [shoe], looks: a horseshoe, shape: [bent], size: 0.4}
  peg: {words: [dowel], looks: a short square peg, near: horseshoe, size: 0.2}
  other: [wall, board, backboard, post, plank, plate, base]
checks:
  horseshoe-hangs: {hangs-on: [horseshoe, peg], whole: true}
  peg-through-horseshoe: {through: [peg, horseshoe], any: true}
  horseshoe-curved: {curved: horseshoe.largest, degrees: [120, 360]}
  horseshoe-iron: {colour: horseshoe, is: [black, grey, silver, dark-brown, copper]}
  horseshoe-not-embedded: {clear: [horseshoe, peg]}
  peg-square: {form: peg, is: blocky, share: 0.7}
