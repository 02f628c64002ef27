task: fish-mosaic-panel
lane: object
likeness: a tile mosaic picture of a fish on an easel
flat: true
parts:
  tile: {words: [tessera, mosaic, fish], looks: a mosaic of small square tiles, size: 0.025, count: [60, 900]}
  bubble: {looks: small round discs, size: 0.03, count: [3, 10], colour: [white, blue, ivory]}
  panel: {words: [grout, backing, board], looks: a plain flat board, shape: [sheet], size: 0.55}
  easel: {words: [leg, ledge], looks: a wooden easel, size: 0.85}
checks:
  many-tiles: {count: tile, min: 40}
  orange-tiles: {colour: tile, is: orange, share: 0.05}
  teal-tiles: {colour: tile, is: teal, share: 0.05}
  bubble-trail: {count: bubble, min: 2}
  panel-on-easel: {touches: [panel, easel]}
  panel-leans: {direction: panel, normal: up, degrees: [50, 88]}
  tiles-square: {form: tile, is: blocky, any: true}
  bubbles-round: {form: bubble, is: round}
  pictures-a-fish: {looks: tile+bubble, like: a mosaic of a fish, unlike: [a mosaic of random tiles, a checkerboard, a mosaic of a flower]}
