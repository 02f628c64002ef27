task: lattice-pie
lane: object
parts:
  strip: [lattice]
  filling: []
  crust: [pie, edge, crimp, dish, tin, pan]
  rack: [wire]
  other: [crumb]
checks:
  many-strips: {count: strip, min: 6}
  lattice-has-gaps: {hollow: strip, is: hole, any: true}
  lattice-over-filling: {position: strip, above: filling, by: centre}
  pie-on-rack: {rests-on: [crust+filling+strip, rack]}
unchecked: [woven over and under, the crimped edge, one broken strip]
