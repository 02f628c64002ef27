task: gooseneck-desk-lamp
lane: object
likeness: a gooseneck desk lamp
parts:
  neck: {words: [gooseneck, stem], looks: a curved tube, shape: [bent], size: 0.6}
  base: {looks: a round flat base, size: 0.35, place: bottom}
  shade: {words: [lampshade, bell], looks: a lampshade, size: 0.3}
  joint: [collar, socket, ferrule]
  other: [bulb, switch, cord, cable]
checks:
  neck-curved: {curved: neck, degrees: [45, 400]}
  neck-on-base: {touches: [neck, base], via: [joint]}
  shade-on-neck: {touches: [shade, neck], via: [joint]}
  shade-hollow: {hollow: shade, is: cavity}
  base-round: {form: base, is: round}
  shade-bell-shaped: {form: shade, is: round}
