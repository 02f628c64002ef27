task: dart-frog-on-leaf
lane: object
likeness: a blue frog with black spots on a green leaf
parts:
  frog: {words: [body, head, leg, limb, torso, foreleg, hindleg, arm, forearm, thigh, shin, foot, snout, belly], looks: a blue frog, size: 0.45, colour: [blue]}
  spot: {words: [blotch, dot, patch, speckle, marking], looks: black spots, of: frog, size: 0.03, count: [5, 60], colour: [black], blends: true}
  toe: {words: [pad, finger, digit, toepad], looks: small round toe pads, of: frog, size: 0.03, count: [8, 20], place: bottom}
  leaf: {words: [vein, midrib, blade], looks: a green leaf, shape: [sheet], size: 0.85, colour: [green]}
  drop: {words: [droplet, drip, water, waterdrop, dew, dewdrop], looks: a drop of water, size: 0.06, count: [1, 3], colour: [clear]}
  other: [eye, stem, stalk, pupil, iris, nostril, petiole, branch, mound, puddle]
checks:
  frog-blue: {colour: frog, is: blue, share: 0.4}
  frog-glossy: {material: frog, is: glossy}
  frog-on-leaf: {touches: [frog+toe, leaf], whole: true}
  frog-on-top: {position: frog, above: leaf, by: centre, whole: true}
  leaf-green: {colour: leaf, is: green}
  drop-hangs: {hangs-on: [drop, leaf], tied: true, any: true}
  black-spots: {colour: frog+spot, is: black, share: 0.02}
  toe-pads: {count: toe, min: 6}
  spots-show: {shows: spot, share: 0.2, items: [4, 999], ask: "Does the frog have black spots on its body?"}
