task: candy-cane
lane: object
title: A candy cane
likeness: a red and white candy cane
flat: true
parts:
  cane: {words: [candy, stripe, band, crook], looks: a candy cane, size: 0.9}
checks:
  cane-hooked: {curved: cane, degrees: [100, 270]}
  cane-striped: {colour: cane, alternates: 6}
  cane-glossy: {material: cane, is: glossy}
  cane-whole: {touches: cane}
  cane-upright: {direction: cane, axis: up, degrees: [0, 25]}
  crook-on-top: {tapers: cane, toward: down}
