task: chisel-in-bowl
lane: object
likeness: a chisel standing in a wooden bowl, with a mallet and wood shavings
parts:
  chisel: {words: [blade, ferrule, tang, shank], looks: a chisel, shape: [rod], size: 0.4}
  bowl: {words: [blank, hollow, basin, billet], looks: a wooden bowl, size: 0.5, colour: [wood, dark-brown]}
  shaving: {words: [curl, chip, ribbon], looks: curled wood shavings, shape: [bent], size: 0.07, count: [4, 30], colour: [wood, ivory]}
  mallet: {words: [hammer, maul], looks: a wooden mallet, size: 0.4}
  other: [gouge mark, mark, gouge, groove, scoop, scallop, facet, grain, bench]
checks:
  chisel-upright: {direction: chisel.largest, axis: up, degrees: [0, 30]}
  chisel-in-bowl: {touches: [chisel, bowl], whole: true}
  chisel-over-bowl: {position: chisel.largest, above: bowl, by: centre, over: [x, z]}
  bowl-hollow: {hollow: bowl, is: cavity, from: above, share: 0.1, any: true}
  some-shavings: {count: shaving, min: 3}
  mallet-lying: {direction: mallet.largest, axis: up, degrees: [50, 90]}
  mallet-round: {form: mallet, is: round, any: true}
  shavings-curl: {curved: shaving, degrees: [60, 3600], any: true}
  gouge-marks: {ask: "Does the hollow of the bowl show gouge marks?"}
