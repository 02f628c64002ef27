task: italian-restaurant
lane: object
likeness: the front of an Italian restaurant with a striped awning and a sign
parts:
  facade: {words: [wall, building, storefront, shopfront], looks: the front wall of a building, size: 0.75}
  door: {words: [entrance, doorway], looks: a door, shape: [sheet], size: 0.28, place: bottom}
  sign: {words: [board, signboard, fascia, signage], looks: a long signboard, near: letters, shape: [sheet], size: 0.45, place: top}
  letters: {words: [text, name, glyph, lettering, word], looks: glowing lettering, count: [1, 60], colour: [glowing], blends: true}
  awning: {words: [canopy, stripe, valance, scallop], looks: a striped awning, size: 0.55}
  menu: [chalkboard, menu board, menu sign, open sign, a frame, sandwich board, blade sign, hanging sign]
  furnishing: [window, table, chair, planter, plant, lamp, lantern, sconce, bulb, sidewalk, pavement, roof, flag]
checks:
  name-readable: {text: letters, on: sign, from: front}
  letters-lit: {material: sign+letters, is: emissive, share: 0.02}
  letters-warm: {colour: sign+letters, is: [yellow, orange, brass, copper, red, ivory, white, wood], share: 0.02}
  sign-above-door: {position: sign, above: door, over: [x], any: true}
  sign-above-awning: {position: sign, above: awning, over: [x], any: true}
  sign-touches-facade: {touches: [sign, facade], any: true}
  awning-connected: {touches: [awning, facade], whole: true}
  awning-slope: {direction: awning, slope: front, degrees: [-2, 70], whole: true}
  awning-striped: {colour: awning, alternates: 4}
  awning-clear-of-sign: {clear: [awning, sign]}
unchecked: [cozy, the name sounds Italian]
