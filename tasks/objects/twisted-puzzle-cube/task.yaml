task: twisted-puzzle-cube
lane: object
parts:
  cube: [cubie, cubelet, layer, puzzle]
  sticker: [facelet, tile]
  stand: [base, cradle, pedestal]
checks:
  stickers-on-every-face: {count: sticker, min: 24}
  cube-on-stand: {touches: [cube+sticker, stand]}
  cube-above-stand: {position: cube+sticker, above: stand, by: centre}
unchecked: [the top layer is turned, the colours are scrambled, it stands on a corner]
