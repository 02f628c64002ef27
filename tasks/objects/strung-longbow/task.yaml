task: strung-longbow
lane: object
likeness: a wooden archery longbow with its string
flat: true
parts:
  bow: {words: [longbow, limb, stave, riser, grip, tip, nock], looks: a curved wooden bow, size: 0.95}
  string: {words: [bowstring, cord], looks: a long thin string, shape: [rod], size: 0.92}
  other: [arrow, stand, serving, quiver, fletching, nocking point]
checks:
  bow-curved: {curved: bow, degrees: [20, 300]}
  string-straight: {curved: string, degrees: [0, 25], any: true}
  string-at-both-tips: {hollow: bow+string, is: hole}
  string-full-length: {size: [string, bow], ratio: [L, L], within: [0.8, 1.05], any: true}
