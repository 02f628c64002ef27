task: gooseneck-desk-lamp
lane: object
parts:
  neck: [gooseneck, stem]
  base: []
  shade: [lampshade, bell]
  other: [bulb, switch, cord, cable]
  joint: [collar, socket, ferrule]
checks:
  neck-curved: {curved: neck, degrees: [45, 400]}
  neck-on-base: {touches: [neck, base], via: [joint]}
  shade-on-neck: {touches: [shade, neck], via: [joint]}
  shade-hollow: {hollow: shade, is: cavity}
unchecked: [the base is round, the bell shape]
