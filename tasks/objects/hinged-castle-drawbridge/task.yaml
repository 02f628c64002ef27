task: hinged-castle-drawbridge
lane: object
parts:
  bridge: [drawbridge, deck, plank]
  hinge: [knuckle, pin]
  threshold: [sill]
  castle: [wall, tower, gatehouse, arch]
  other: [chain, moat, water]
checks:
  hinges: {count: hinge, min: 2}
  bridge-hinged: {touches: [bridge, hinge]}
  hinges-on-threshold: {touches: [hinge, threshold], any: true}
unchecked: [the threshold is stone]
