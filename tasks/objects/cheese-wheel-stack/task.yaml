task: cheese-wheel-stack
lane: object
parts:
  wheel: [cheese]
  wedge: [slice]
  other: [board, label, hole]
checks:
  four-wheels: {count: wheel, min: 4, max: 4}
  wheels-stacked: {touches: wheel}
  wedge-against-stack: {touches: [wedge, wheel]}
  wedge-at-base: {position: wedge, below: wheel, by: centre}
unchecked: [the top wheel is off centre]
