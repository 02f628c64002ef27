task: striped-lighthouse
lane: object
title: A striped lighthouse
parts:
  tower: [band]
  lamp: [light, beacon]
  lantern: [glass]
  roof: [cap]
checks:
  tower-striped: {colour: tower, alternates: 5}
  tower-tall: {size: tower, ratio: [y, x], within: [2.5, 12]}
  lamp-glows: {material: lamp, is: emissive}
  lantern-clear: {material: lantern, is: clear}
  lamp-in-lantern: {inside: [lamp, lantern], share: 0.9}
  lantern-on-top: {position: lantern, above: tower, over: [x, z]}
