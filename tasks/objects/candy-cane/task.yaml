task: candy-cane
lane: object
title: A candy cane
parts:
  cane: [candy, stripe, band, crook]
checks:
  cane-hooked: {curved: cane, degrees: [120, 240]}
  cane-striped: {colour: cane, alternates: 6}
  cane-glossy: {material: cane, is: glossy}
  cane-whole: {touches: cane}
