task: dart-frog-on-leaf
lane: object
parts:
  frog: [body, head, leg, limb, torso]
  spot: []
  toe: [pad]
  leaf: [vein, midrib]
  drop: [droplet, drip]
  other: [eye, stem, stalk]
checks:
  frog-blue: {colour: frog, is: blue, share: 0.4}
  frog-glossy: {material: frog, is: glossy}
  frog-on-leaf: {touches: [frog+toe, leaf]}
  leaf-green: {colour: leaf, is: green}
  drop-hangs: {hangs-on: [drop, leaf], tied: true, any: true}
unchecked: [black spots, splayed toes]
