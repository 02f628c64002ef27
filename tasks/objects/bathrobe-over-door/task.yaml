task: bathrobe-over-door
lane: object
parts:
  robe: [bathrobe, sleeve, collar]
  belt: [sash, tie]
  door: []
  frame: [jamb, casing, door frame, wall, lintel]
checks:
  robe-white: {colour: robe, is: [white, ivory]}
  robe-hangs: {hangs-on: [robe+belt, door]}
  belt-attached: {touches: [belt, robe]}
unchecked: [fluffy, the door is ajar, the belt is loose]
