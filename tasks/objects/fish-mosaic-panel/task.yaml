task: fish-mosaic-panel
lane: object
likeness: a mosaic board on an easel
flat: true
parts:
  tile: {words: [tessera, mosaic, fish, tesserae], looks: a mosaic of small square tiles, size: 0.025, count: [60, 900]}
  bubble: {words: [bubble tile, round tile, bubble trail], looks: small round discs, size: 0.03, count: [3, 10], colour: [white, blue, ivory]}
  panel: {words: [grout, backing, board, backer, backboard, mortar, slab], looks: a plain flat board, shape: [sheet], size: 0.55}
  easel: {words: [leg, ledge, tripod, crossbar, shelf, mast, strut], looks: a wooden easel, size: 0.85}
checks:
  many-tiles: {count: tile, min: 40}
  orange-tiles: {colour: tile, is: orange, share: 0.05}
  teal-tiles: {colour: tile, is: teal, share: 0.05}
  bubble-trail: {count: bubble, min: 2}
  panel-on-easel: {touches: [panel, easel], whole: true}
  panel-leans: {direction: panel.largest, normal: up, degrees: [45, 89]}
  tiles-square: {form: tile, is: blocky, any: true}
  bubbles-round: {form: bubble, is: round, items: [2, 100]}
  pictures-a-fish: {looks: tile+bubble, like: a mosaic of a fish, unlike: [a mosaic of random tiles, a checkerboard, a mosaic of a flower]}
  tiles-show: {shows: tile, whole: true}
