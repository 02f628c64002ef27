task: well-house
lane: object
parts:
  roof: [shingle, gable, ridge]
  well: [curb]
  crank: [windlass, axle, winch]
  bucket: [pail]
  cobblestone: [cobble, skirt]
  post: []
  other: [rope, water]
checks:
  roof-over-well: {position: roof, above: well, over: [x, z]}
  well-hollow: {hollow: well, is: cavity, from: above}
  crank-under-roof: {position: crank, below: roof, by: centre}
  bucket-in-view: {count: bucket, min: 1}
  many-cobblestones: {count: cobblestone, min: 8}
unchecked: [the roof is peaked]
