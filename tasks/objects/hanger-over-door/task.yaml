task: hanger-over-door
lane: object
likeness: a coat hanger with a scarf hanging on a door
flat: true
parts:
  hanger: {words: [hook, shoulder, arm, bar, crossbar], looks: a coat hanger, shape: [bent], size: 0.2}
  door: {words: [slab, panel], looks: a door, shape: [sheet], size: 0.85}
  scarf: {words: [fringe, tassel, cloth], looks: a scarf, near: hanger, size: 0.25}
  frame: {words: [jamb, casing, architrave, door frame, wall, lintel], looks: an empty door frame, shape: [bent], size: 0.9, blends: true}
checks:
  hanger-hangs: {hangs-on: [hanger+scarf, door], whole: true}
  scarf-on-hanger: {touches: [scarf, hanger], whole: true}
  scarf-hangs-down: {position: scarf, below: hanger, by: centre, whole: true}
  scarf-drapes: {size: scarf, ratio: [y, L], within: [0.5, 1.5], whole: true}
  hooked-over-top: {level: hanger, in: door, at: top, within: [0.96, 1.2], whole: true}
  door-closed: {angle: [door, frame], between: normals, degrees: [0, 4], optional: true}
