task: folded-parasol-against-sandcastle
lane: object
likeness: a closed beach umbrella leaning on a sandcastle
parts:
  parasol: {words: [umbrella, brolly, canopy, pole, shaft], looks: a closed umbrella, shape: [rod], size: 0.6}
  castle: {words: [sandcastle, turret, tower, keep, wall, rampart, battlement, merlon, crenel, crenellation], looks: a sandcastle, size: 0.55, colour: [wood, ivory, yellow, brass]}
  other: [flag, flagpole, flag pole, pennant, beach, ground, shell, seashell, starfish, bucket, spade]
checks:
  parasol-leans: {leans-on: [parasol.largest, castle]}
  parasol-folded: {size: parasol.largest, ratio: [L, M], within: [3, 100]}
  parasol-not-embedded: {clear: [parasol, castle]}
