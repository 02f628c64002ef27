task: chisel-in-bowl
lane: object
likeness: a chisel standing in a wooden bowl, with a mallet and wood shavings
parts:
  chisel: {words: [gouge, blade, ferrule], looks: a chisel, shape: [rod], size: 0.4}
  bowl: {words: [blank], looks: a wooden bowl, size: 0.5, colour: [wood, dark-brown]}
  shaving: {words: [curl], looks: curled wood shavings, size: 0.07, count: [4, 30], colour: [wood, ivory]}
  mallet: {looks: a wooden mallet, size: 0.4}
  other: [gouge mark, mark]
checks:
  chisel-upright: {direction: chisel, axis: up, degrees: [0, 30]}
  chisel-in-bowl: {touches: [chisel, bowl]}
  bowl-hollow: {hollow: bowl, is: cavity, from: above, share: 0.1}
  some-shavings: {count: shaving, min: 3}
  mallet-lying: {direction: mallet, axis: up, degrees: [60, 90]}
  shavings-curl: {curved: shaving, degrees: [60, 3600], any: true}
  gouge-marks: {ask: "Does the hollow of the bowl show gouge marks?"}
