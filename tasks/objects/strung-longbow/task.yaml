task: strung-longbow
lane: object
parts:
  bow: [longbow, limb, stave, riser, grip, tip, nock]
  string: [bowstring]
  other: [arrow, stand, serving]
checks:
  bow-curved: {curved: bow, degrees: [20, 300]}
  string-straight: {curved: string, degrees: [0, 25], any: true}
  string-at-both-tips: {hollow: bow+string, is: hole}
  string-full-length: {size: [string, bow], ratio: [L, L], within: [0.8, 1.05], any: true}
