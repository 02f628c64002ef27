task: folded-parasol-against-sandcastle
lane: object
likeness: a closed beach umbrella leaning on a sandcastle
parts:
  parasol: {words: [umbrella, canopy, pole], looks: a closed umbrella, shape: [rod], size: 0.6}
  castle: {words: [sandcastle, turret, tower, battlement, merlon], looks: a sandcastle, size: 0.55, colour: [wood, ivory, yellow, brass]}
  other: [flag, beach, ground]
checks:
  parasol-leans: {leans-on: [parasol, castle]}
  parasol-folded: {size: parasol, ratio: [L, M], within: [3, 100]}
  parasol-not-embedded: {clear: [parasol, castle]}
