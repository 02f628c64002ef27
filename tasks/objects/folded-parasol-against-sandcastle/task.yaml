task: folded-parasol-against-sandcastle
lane: object
parts:
  parasol: [umbrella, canopy, pole]
  castle: [sandcastle, turret, tower, battlement, merlon]
  other: [flag, beach, ground]
checks:
  parasol-leans: {leans-on: [parasol, castle]}
  parasol-folded: {size: parasol, ratio: [L, M], within: [3, 100]}
  parasol-not-embedded: {clear: [parasol, castle]}
unchecked: [looks like a sandcastle]
