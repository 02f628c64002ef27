task: crescent-charm-on-bracelet
lane: object
parts:
  charm: [crescent, moon]
  link: [jump ring, bail, loop, eyelet]
  bracelet: [bangle, band, bracelet ring]
checks:
  charm-linked: {through: [bracelet, charm+link]}
  bracelet-is-ring: {hollow: bracelet, is: hole}
  charm-attached: {touches: [charm, bracelet], via: [link]}
unchecked: [the crescent shape]
