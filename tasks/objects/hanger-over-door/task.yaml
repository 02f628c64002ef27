task: hanger-over-door
lane: object
likeness: a coat hanger with a scarf hanging on a door
flat: true
parts:
  hanger: {words: [hook], looks: a coat hanger, shape: [bent], size: 0.2}
  door: {looks: a door, shape: [sheet], size: 0.85}
  scarf: {words: [fringe, tassel], looks: a scarf, near: hanger, size: 0.25}
  frame: {words: [jamb, casing, door frame, wall, lintel], looks: an empty door frame, shape: [bent], size: 0.9, blends: true}
checks:
  hanger-hangs: {hangs-on: [hanger+scarf, door]}
  scarf-on-hanger: {touches: [scarf, hanger]}
  scarf-hangs-down: {position: scarf, below: hanger, by: centre}
  hooked-over-top: {level: hanger, in: door, at: top, within: [0.99, 1.2]}
  door-closed: {angle: [door, frame], between: normals, degrees: [0, 4], optional: true}
