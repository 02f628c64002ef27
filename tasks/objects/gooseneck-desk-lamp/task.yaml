task: gooseneck-desk-lamp
lane: object
likeness: a gooseneck desk lamp
parts:
  neck: {words: [gooseneck, goose, stem, arm, flex, rib], looks: a curved tube, shape: [bent], size: 0.6}
  base: {words: [foot, pedestal], looks: a round flat base, size: 0.35, place: bottom}
  shade: {words: [lampshade, bell, hood, reflector], looks: a lampshade, size: 0.3}
  joint: [collar, socket, ferrule, coupling, connector, knuckle]
  other: [bulb, switch, button, cord, cable, plug]
checks:
  neck-curved: {curved: neck, degrees: [35, 400], any: true}
  neck-on-base: {touches: [neck, base], via: [joint], whole: true}
  shade-on-neck: {touches: [shade, neck], via: [joint], whole: true}
  shade-hollow: {hollow: shade.largest, is: cavity}
  base-round: {form: base.largest, is: round}
  shade-bell-shaped: {form: shade.largest, is: round}
