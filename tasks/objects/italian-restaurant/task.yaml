task: italian-restaurant
lane: object
parts:
  facade: [wall, building, storefront, shopfront]
  door: [entrance, doorway]
  sign: [board, signboard, fascia, signage]
  letters: [text, name, glyph, lettering, word]
  awning: [canopy, stripe, valance, scallop]
  menu: [chalkboard, menu board, menu sign, open sign, a frame, sandwich board, blade sign, hanging sign]
  furnishing: [window, table, chair, planter, plant, lamp, lantern, sconce, bulb, sidewalk, pavement, roof, flag]
checks:
  name-readable: {text: letters, on: sign, from: front}
  letters-lit: {material: letters, is: emissive}
  sign-above-door: {position: sign, above: door, over: [x], any: true}
  sign-above-awning: {position: sign, above: awning, over: [x], any: true}
  sign-touches-facade: {touches: [sign, facade], any: true}
  awning-connected: {touches: [awning, facade]}
  awning-slope: {direction: awning, slope: front, degrees: [-2, 70]}
  awning-striped: {colour: awning, alternates: 4}
  awning-clear-of-sign: {clear: [awning, sign]}
unchecked: [cozy, the name sounds Italian]
