task: three-bar-towel-rack
lane: object
parts:
  bar: [rail, rod]
  towel: []
  screw: []
  plate: [wall plate, mount, bracket]
  other: [wall, tile, rack]
checks:
  three-bars: {count: bar, min: 3, max: 3}
  two-towels: {count: towel, min: 2, max: 2}
  towels-hang: {hangs-on: [towel, bar]}
  screws-in-plate: {touches: [screw, plate]}
unchecked: [which towel is on which bar, the small towel is crooked, one screw sticks out]
