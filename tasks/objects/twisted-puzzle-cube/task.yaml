task: twisted-puzzle-cube
lane: object
likeness: a Rubik's cube on a stand
parts:
  cube: {words: [cubie, cubelet, layer, puzzle, core], looks: a black cube, size: 0.55, colour: [black]}
  sticker: {words: [facelet, tile], looks: coloured square stickers, shape: [sheet], size: 0.1, count: [40, 60], blends: true}
  stand: {words: [base, cradle, pedestal, plinth, prong, holder, support, stem], looks: a small display stand, size: 0.4, place: bottom}
checks:
  stickers-on-every-face: {count: sticker, min: 24}
  cube-on-stand: {touches: [cube+sticker, stand], whole: true}
  cube-above-stand: {position: cube+sticker, above: stand, by: centre, whole: true}
  stands-on-corner: {tapers: cube+sticker, toward: down, whole: true}
  top-layer-turned: {ask: "Is one layer of the cube turned at an angle to the rest?"}
  colours-scrambled: {ask: "Are the colours scrambled?"}
