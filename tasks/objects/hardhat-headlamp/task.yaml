task: hardhat-headlamp
lane: object
parts:
  hat: [hardhat, helmet, shell, dome, brim]
  strap: [band]
  lamp: [headlamp, lens, housing, bezel, reflector]
  other: [battery, cable, scratch, dent]
checks:
  strap-on-hat: {touches: [strap, hat]}
  strap-goes-round: {through: [hat, strap]}
  lamp-mounted: {touches: [lamp, strap+hat]}
unchecked: [battered]
