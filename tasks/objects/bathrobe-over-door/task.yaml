task: bathrobe-over-door
lane: object
likeness: a white bathrobe hanging on a door
flat: true
parts:
  robe: {words: [bathrobe, sleeve, collar, gown, lapel, cuff, pocket, hood, hem, cloth, drape, belt loop], looks: a white bathrobe, size: 0.5, colour: [white, ivory]}
  belt: {words: [sash, tie, knot], looks: a knotted white belt with two hanging ends, of: robe, shape: [bent], size: 0.27, colour: [white, ivory]}
  door: {words: [slab, leaf, knob], looks: a door, shape: [sheet], size: 0.8}
  frame: {words: [jamb, casing, door frame, wall, lintel, architrave, header, doorway, threshold], looks: an empty door frame, shape: [bent], size: 0.9, blends: true}
checks:
  robe-white: {colour: robe, is: [white, ivory]}
  robe-hangs: {hangs-on: [robe+belt, door], whole: true}
  belt-attached: {touches: [belt, robe], any: true}
  door-ajar: {angle: [door, frame], between: normals, degrees: [4, 70], ask: "Is the door partly open?"}
  belt-dangles: {size: [belt, robe], ratio: [y, y], within: [0.12, 1.5], any: true}
  belt-hangs-low: {level: belt, in: robe, at: bottom, within: [-3, 0.4], any: true}
  robe-over-top: {level: robe, in: door, at: top, within: [0.98, 1.3], whole: true}
unchecked: [fluffy]
