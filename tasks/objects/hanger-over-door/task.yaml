task: hanger-over-door
lane: object
parts:
  hanger: [hook]
  door: []
  scarf: [fringe, tassel]
  frame: [jamb, casing, door frame, wall, lintel]
checks:
  hanger-hangs: {hangs-on: [hanger+scarf, door]}
  scarf-on-hanger: {touches: [scarf, hanger]}
  scarf-hangs-down: {position: scarf, below: hanger, by: centre}
unchecked: [the door is closed]
