task: broken-chocolate-bar
lane: object
parts:
  chocolate: [bar, square, segment, piece]
  foil: []
  other: [wrapper, sleeve, label, crumb]
checks:
  chocolate-brown: {colour: chocolate, is: [dark-brown, wood]}
  several-squares: {count: chocolate, min: 2}
  foil-metal: {material: foil, is: metal}
  foil-on-bar: {touches: [foil, rest]}
unchecked: [two squares are missing, the foil is peeled at a corner]
