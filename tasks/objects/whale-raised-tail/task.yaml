task: whale-raised-tail
lane: object
likeness: a figurine of a blue whale with its tail raised
parts:
  body: {words: [whale, head, torso, trunk], looks: the body of a blue whale, size: 0.82, colour: [blue]}
  fluke: {looks: a whale's tail fin, shape: [sheet], size: 0.25, count: [1, 2], place: top}
  tail: {words: [peduncle], looks: a tapering curved tail, size: 0.35, blends: true}
  other: [flipper, fin, belly, base, stand, eye, groove, pec, pectoral, dorsal, pleat, blowhole, mouth, plinth, pedestal, wave]
checks:
  whale-blue: {colour: body, is: blue, share: 0.4}
  flukes-raised: {position: fluke, above: body, by: centre}
  flukes-attached: {touches: [fluke, body+tail], via: [rest]}
  flukes-broad: {size: [fluke, body], ratio: [L, L], within: [0.12, 1.2], any: true}
  tail-tapers: {tapers: body+tail, whole: true}
  tail-rises: {level: fluke, in: body, at: top, within: [0.8, 10], whole: true}
