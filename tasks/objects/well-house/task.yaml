task: well-house
lane: object
likeness: a stone well under a small peaked roof, with a bucket
parts:
  roof: {words: [shingle, gable, ridge, rafter, thatch, slope, pitch, eave], looks: a pitched roof, size: 0.5, place: top}
  well: {words: [curb, wall, masonry, coping], looks: a round stone well, size: 0.4, colour: [grey, silver]}
  crank: {words: [windlass, axle, winch, drum, spindle, roller], looks: a winch with a crank, shape: [rod], size: 0.45}
  bucket: {words: [pail], looks: a bucket, size: 0.12}
  cobblestone: {words: [cobble, skirt, sett, paver, paving, apron], looks: a ring of cobblestones, size: 0.06, count: [12, 200], colour: [grey, silver], place: bottom}
  post: {words: [upright, pillar], looks: upright wooden posts, shape: [rod], size: 0.5, count: [2, 4]}
  rope: {words: [chain, cord], looks: a thin rope, shape: [rod], size: 0.12, near: crank, blends: true}
  other: [water]
checks:
  roof-over-well: {position: roof, above: well, over: [x, z], whole: true}
  well-hollow: {hollow: well, is: cavity, from: above, share: 0.1, whole: true}
  crank-under-roof: {position: crank, below: roof, by: centre, whole: true}
  bucket-in-view: {count: bucket, min: 1}
  many-cobblestones: {count: cobblestone, min: 8}
  roof-peaked: {tapers: roof, toward: up, whole: true}
  cobbles-round-well: {around: [cobblestone, well]}
  bucket-shaped: {size: bucket, ratio: [L, S], within: [1, 3.5], any: true}
