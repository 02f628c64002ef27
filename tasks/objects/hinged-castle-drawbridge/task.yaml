task: hinged-castle-drawbridge
lane: object
likeness: a castle gate with a wooden drawbridge
parts:
  bridge: {words: [drawbridge, deck, plank], looks: a deck of wooden planks, shape: [sheet], size: 0.4, colour: [wood, dark-brown]}
  hinge: {words: [knuckle, pin], looks: small iron hinges, near: bridge, size: 0.06, count: [2, 6], colour: [black, grey], place: bottom}
  threshold: {words: [sill], looks: a stone slab, near: bridge, size: 0.4, colour: [grey, silver], place: bottom, blends: true}
  castle: {words: [wall, tower, gatehouse, arch], looks: a stone castle gate, size: 0.7, colour: [grey]}
  other: [chain, moat, water]
checks:
  hinges: {count: hinge, min: 2}
  bridge-hinged: {touches: [bridge, hinge]}
  hinges-on-threshold: {touches: [hinge, threshold+castle], any: true}
  threshold-stone: {colour: threshold, is: [grey, silver, ivory, wood, white]}
