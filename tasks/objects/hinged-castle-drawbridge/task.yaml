task: hinged-castle-drawbridge
lane: object
likeness: a castle gate with a wooden drawbridge
parts:
  bridge: {words: [drawbridge, deck, plank, batten], looks: a deck of wooden planks, shape: [sheet], size: 0.4, colour: [wood, dark-brown]}
  hinge: {words: [knuckle, pin, pintle, barrel, pivot, hinge strap, hinge leaf, hinge plate], looks: small iron hinges, near: bridge, size: 0.06, count: [2, 6], colour: [black, grey], place: bottom}
  threshold: {words: [sill, abutment, doorstep], looks: a stone slab, near: bridge, size: 0.4, colour: [grey, silver], place: bottom, blends: true}
  castle: {words: [wall, tower, turret, gatehouse, arch, lintel, merlon, battlement], looks: a stone castle gate, size: 0.7, colour: [grey]}
  other: [chain, link, rope, portcullis, moat, water, flag, banner]
checks:
  hinges: {count: hinge, min: 2}
  bridge-hinged: {touches: [bridge, hinge], whole: true}
  hinges-on-threshold: {touches: [hinge, threshold+castle], any: true}
  threshold-stone: {colour: threshold, is: [grey, silver, ivory, wood, white, black]}
