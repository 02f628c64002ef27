task: hardhat-headlamp
lane: object
likeness: a miner's hard hat with a headlamp
parts:
  hat: {words: [hardhat, helmet, shell, dome, crown, brim, peak, ridge], looks: a hard hat, size: 0.7}
  strap: {words: [band, headband, elastic, webbing], looks: a ring-shaped strap, shape: [bent], size: 0.55}
  lamp: {words: [headlamp, headlight, torch, lens, housing, bezel, reflector], looks: a small round lamp, size: 0.2}
  other: [battery, cable, cord, scratch, scuff, scrape, chip, dent, dirt, sticker]
checks:
  strap-on-hat: {touches: [strap, hat], whole: true}
  strap-goes-round: {through: [hat.largest, strap]}
  strap-shows: {shows: strap, share: 0.6, any: true}
  lamp-mounted: {touches: [lamp, rest], whole: true}
unchecked: [battered]
