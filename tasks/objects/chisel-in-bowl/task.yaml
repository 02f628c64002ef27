task: chisel-in-bowl
lane: object
parts:
  chisel: [gouge, blade, ferrule]
  bowl: [blank]
  shaving: [curl]
  mallet: []
  other: [gouge mark, mark]
checks:
  chisel-upright: {direction: chisel, axis: up, degrees: [0, 30]}
  chisel-in-bowl: {touches: [chisel, bowl]}
  bowl-hollow: {hollow: bowl, is: cavity, from: above, share: 0.1}
  some-shavings: {count: shaving, min: 3}
  mallet-lying: {direction: mallet, axis: up, degrees: [60, 90]}
unchecked: [gouge marks, the shavings curl]
