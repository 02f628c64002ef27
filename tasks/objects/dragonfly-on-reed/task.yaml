task: dragonfly-on-reed
lane: object
parts:
  wing: []
  tail: [abdomen]
  eye: []
  body: [thorax, head, leg, dragonfly]
  reed: [stem, stalk]
  other: [vein, leaf, base, pterostigma]
checks:
  four-wings: {count: wing, min: 4, max: 4}
  wings-clear: {material: wing, is: clear}
  wings-flat: {direction: wing, normal: up, degrees: [0, 35]}
  tail-striped: {colour: tail, alternates: 4}
  perched: {touches: [body+tail, reed]}
  reed-bent: {curved: reed, degrees: [20, 240], any: true}
unchecked: [the eyes meet on top of the head]
