task: hardhat-headlamp
lane: object
likeness: a miner's hard hat with a headlamp
parts:
  hat: {words: [hardhat, helmet, shell, dome, brim], looks: a hard hat, size: 0.7}
  strap: {words: [band], looks: a ring-shaped strap, shape: [bent], size: 0.55}
  lamp: {words: [headlamp, lens, housing, bezel, reflector], looks: a small round lamp, size: 0.2}
  other: [battery, cable, scratch, dent]
checks:
  strap-on-hat: {touches: [strap, hat]}
  strap-goes-round: {through: [hat, strap]}
  lamp-mounted: {touches: [lamp, strap+hat]}
unchecked: [battered]
