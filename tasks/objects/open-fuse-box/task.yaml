task: open-fuse-box
lane: object
parts:
  box: [enclosure, cabinet]
  door: []
  breaker: [switch, toggle]
  diagram: [paper, schematic]
  tag: []
  wall: []
  other: [tape, hinge, conduit, label]
checks:
  rows-of-breakers: {count: breaker, min: 6}
  box-on-wall: {touches: [box, wall]}
  diagram-on-door: {touches: [diagram, door]}
  tag-red: {colour: tag, is: red, share: 0.4}
unchecked: [the door is open, two switches are flipped]
