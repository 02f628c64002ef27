task: cheese-wheel-stack
lane: object
likeness: a stack of round cheese wheels with a wedge of cheese
parts:
  wheel: {words: [cheese], looks: a stack of cheese wheels, size: 0.5, count: [3, 5]}
  wedge: {words: [slice], looks: a wedge of cheese, size: 0.27}
  other: [board, label, hole]
checks:
  four-wheels: {count: wheel, min: 4, max: 4}
  wheels-stacked: {touches: wheel}
  wedge-against-stack: {touches: [wedge, wheel]}
  wedge-at-base: {position: wedge, below: wheel, by: centre}
  top-wheel-off-centre: {direction: wheel.bottom, toward: wheel.top, along: up, degrees: [6, 60]}
