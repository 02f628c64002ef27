task: striped-lighthouse
lane: object
title: A striped lighthouse
likeness: a red and white striped lighthouse
parts:
  tower: {words: [band, stripe], looks: a striped tower, size: 0.75}
  lamp: {words: [light, beacon, bulb], looks: a glowing lamp, size: 0.07, colour: [glowing]}
  lantern: {words: [glass], looks: a clear glass cylinder, size: 0.15, colour: [clear]}
  roof: {words: [cap], looks: a small conical roof, size: 0.18, place: top}
  other: [base, plinth, gallery, railing, stand, door, window]
checks:
  tower-striped: {colour: tower, alternates: 5}
  tower-tall: {size: tower, ratio: [y, x], within: [2, 12]}
  lamp-glows: {material: lamp, is: emissive}
  lantern-clear: {material: lantern, is: clear}
  lamp-in-lantern: {inside: [lamp, lantern], share: 0.9}
  lantern-on-top: {position: lantern, above: tower, over: [x, z]}
  tower-red: {colour: tower, is: red, share: 0.2}
  tower-white: {colour: tower, is: [white, ivory], share: 0.2}
