task: whale-raised-tail
lane: object
likeness: a figurine of a blue whale with its tail raised
parts:
  body: {words: [whale, head, torso], looks: the body of a blue whale, size: 0.75, colour: [blue]}
  fluke: {looks: a whale's tail fin, shape: [sheet], size: 0.25, count: [1, 2], place: top, blends: true}
  tail: {words: [peduncle], looks: a tapering curved tail, size: 0.35, blends: true}
  other: [flipper, fin, belly, base, stand, eye, groove]
checks:
  whale-blue: {colour: body, is: blue, share: 0.4}
  flukes-raised: {position: fluke, above: body, by: centre}
  flukes-attached: {touches: [fluke, body+tail]}
  flukes-broad: {size: [fluke, body], ratio: [L, L], within: [0.12, 1.2], any: true}
  tail-tapers: {tapers: body+tail, whole: true}
