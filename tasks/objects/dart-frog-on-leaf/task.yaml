task: dart-frog-on-leaf
lane: object
likeness: a blue frog with black spots on a green leaf
parts:
  frog: {words: [body, head, leg, limb, torso], looks: a blue frog, size: 0.45, colour: [blue]}
  spot: {looks: black spots, of: frog, size: 0.03, count: [5, 60], colour: [black], blends: true}
  toe: {words: [pad], looks: small round toe pads, of: frog, size: 0.03, count: [8, 20], place: bottom}
  leaf: {words: [vein, midrib], looks: a green leaf, shape: [sheet], size: 0.85, colour: [green]}
  drop: {words: [droplet, drip], looks: a drop of water, size: 0.06, count: [1, 3], colour: [clear]}
  other: [eye, stem, stalk]
checks:
  frog-blue: {colour: frog, is: blue, share: 0.4}
  frog-glossy: {material: frog, is: glossy}
  frog-on-leaf: {touches: [frog+toe, leaf]}
  leaf-green: {colour: leaf, is: green}
  drop-hangs: {hangs-on: [drop, leaf], tied: true, any: true}
  black-spots: {colour: frog+spot, is: black, share: 0.02}
  toe-pads: {count: toe, min: 6}
