task: lattice-pie
lane: object
likeness: a lattice pie on a wire cooling rack
parts:
  strip: {words: [lattice, weave], looks: a lattice of pastry strips, size: 0.45, count: [6, 20], colour: [wood, ivory, brass], place: top}
  filling: {words: [fruit, cherry, berry, jam], looks: a disc of red fruit filling, shape: [sheet], size: 0.5, colour: [red, purple, dark-brown]}
  crust: {words: [pie, edge, crimp, flute, dish, tin, pan], looks: a pie crust in a dish, size: 0.6}
  rack: {words: [wire, grid, grate], looks: a wire cooling rack, size: 0.8, colour: [silver, grey, black], place: bottom}
  other: [crumb, steam]
checks:
  many-strips: {looks: strip, like: a lattice of crossing strips, unlike: [a row of parallel strips, a plain disc]}
  lattice-has-gaps: {hollow: strip, is: hole, any: true}
  lattice-over-filling: {position: strip, above: filling, by: centre, whole: true}
  pie-on-rack: {rests-on: [crust+filling+strip, rack], whole: true}
  strips-woven: {ask: "Are the strips woven over and under one another?"}
  edge-crimped: {ask: "Is the edge of the crust crimped?"}
  one-strip-broken: {ask: "Is exactly one strip broken?"}
