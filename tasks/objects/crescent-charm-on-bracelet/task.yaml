task: crescent-charm-on-bracelet
lane: object
likeness: a bracelet with a crescent moon charm
flat: true
parts:
  charm: {words: [crescent, moon, pendant], looks: a crescent moon, size: 0.25}
  link: {words: [jump ring, bail, loop, eyelet, jump, connector, charm ring, small ring], looks: a small ring, near: charm, shape: [bent], size: 0.08, count: [1, 2]}
  bracelet: {words: [bangle, band, bracelet ring, hoop, chain, main ring, big ring], looks: a bangle ring, shape: [bent], size: 0.65}
  other: [stand, base]
checks:
  charm-linked: {through: [bracelet, charm+link], any: true}
  bracelet-is-ring: {hollow: bracelet, is: hole, whole: true}
  charm-attached: {touches: [charm, bracelet], via: [link], whole: true}
  charm-is-crescent: {looks: charm, like: a crescent moon shape, unlike: [a round disc, a star shape, a heart shape, a ball]}
