task: bathrobe-over-door
lane: object
likeness: a white bathrobe hanging on a door
flat: true
parts:
  robe: {words: [bathrobe, sleeve, collar], looks: a white bathrobe, size: 0.5, colour: [white, ivory]}
  belt: {words: [sash, tie], looks: a white cloth belt, of: robe, size: 0.25, count: [1, 3], colour: [white, ivory]}
  door: {looks: a door, shape: [sheet], size: 0.8}
  frame: {words: [jamb, casing, door frame, wall, lintel], looks: an empty door frame, shape: [bent], size: 0.9, blends: true}
checks:
  robe-white: {colour: robe, is: [white, ivory]}
  robe-hangs: {hangs-on: [robe+belt, door]}
  belt-attached: {touches: [belt, robe]}
  door-ajar: {angle: [door, frame], between: normals, degrees: [4, 70], ask: "Is the door partly open?"}
  belt-dangles: {size: [belt, robe], ratio: [y, y], within: [0.12, 0.9], any: true}
unchecked: [fluffy]
