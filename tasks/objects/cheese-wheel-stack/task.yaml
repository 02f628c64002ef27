task: cheese-wheel-stack
lane: object
likeness: a stack of cheese wheels
parts:
  wheel: {words: [cheese, truckle], looks: a stack of cheese wheels, size: 0.5, count: [3, 5]}
  wedge: {words: [slice, cut piece, sector], looks: a wedge of cheese, size: 0.27}
  other: [board, label, hole, eye, stamp, crumb, knife, plate]
checks:
  four-wheels: {count: wheel, min: 4, max: 4}
  wheels-stacked: {touches: wheel}
  wedge-against-stack: {touches: [wedge, wheel], whole: true}
  wedge-at-base: {position: wedge, below: wheel, by: centre, any: true}
  top-wheel-off-centre: {direction: wheel.bottom, toward: wheel.top, along: up, degrees: [7, 60]}
