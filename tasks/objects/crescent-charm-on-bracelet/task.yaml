task: crescent-charm-on-bracelet
lane: object
likeness: a bracelet with a crescent moon charm
flat: true
parts:
  charm: {words: [crescent, moon], looks: a crescent moon, size: 0.25}
  link: {words: [jump ring, bail, loop, eyelet], looks: a small ring, near: charm, shape: [bent], size: 0.08, count: [1, 2]}
  bracelet: {words: [bangle, band, bracelet ring], looks: a bangle ring, shape: [bent], size: 0.65}
checks:
  charm-linked: {through: [bracelet, charm+link]}
  bracelet-is-ring: {hollow: bracelet, is: hole}
  charm-attached: {touches: [charm, bracelet], via: [link]}
  charm-is-crescent: {looks: charm, like: a crescent moon shape, unlike: [a round disc, a star shape, a heart shape, a ball]}
