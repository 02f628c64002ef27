task: three-bar-towel-rack
lane: object
likeness: a towel rack with bars and hanging towels
flat: true
parts:
  bar: {words: [rail, rod], looks: horizontal metal bars, shape: [rod], size: 0.6, count: [3, 4], colour: [silver, grey, brass]}
  towel: {words: [cloth, washcloth], looks: two hanging towels, size: 0.3, count: [2, 2], near: bar}
  screw: {words: [bolt], looks: small screws, size: 0.035, count: [1, 8]}
  plate: {words: [wall plate, mount, bracket, backplate, flange], looks: flat metal wall plates, near: screw, size: 0.55, count: [1, 2]}
  other: [wall, tile, rack]
checks:
  three-bars: {count: bar, min: 3, max: 3}
  two-towels: {count: towel, min: 2, max: 2}
  towels-hang: {hangs-on: [towel, bar]}
  screws-in-plate: {touches: [screw, plate], any: true}
  big-towel-on-top-bar: {touches: [towel.largest, bar.top]}
  small-towel-on-middle-bar: {touches: [towel.smallest, bar.middle]}
  small-towel-crooked: {ask: "Does the small towel hang crooked?"}
  one-screw-out: {ask: "Does exactly one screw stick out of the wall plate?"}
