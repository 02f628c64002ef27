task: fish-mosaic-panel
lane: object
parts:
  tile: [tessera, mosaic, fish]
  bubble: []
  panel: [grout, backing, board]
  easel: [leg, ledge]
checks:
  many-tiles: {count: tile, min: 40}
  orange-tiles: {colour: tile, is: orange, share: 0.05}
  teal-tiles: {colour: tile, is: teal, share: 0.05}
  bubble-trail: {count: bubble, min: 2}
  panel-on-easel: {touches: [panel, easel]}
  panel-leans: {direction: panel, normal: up, degrees: [50, 88]}
unchecked: [the tiles picture a fish]
