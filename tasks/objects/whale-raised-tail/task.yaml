task: whale-raised-tail
lane: object
parts:
  body: [whale, head, torso]
  fluke: []
  tail: [peduncle]
  other: [flipper, fin, belly, base, stand, eye, groove]
checks:
  whale-blue: {colour: body, is: blue, share: 0.4}
  flukes-raised: {position: fluke, above: body, by: centre}
  flukes-attached: {touches: [fluke, body+tail]}
unchecked: [the tail tapers, looks like a whale]
