task: layer-cake-slice
lane: object
parts:
  cake: []
  slice: [wedge]
  swirl: [rosette]
  cherry: []
  other: [plate, stand, stem]
checks:
  slice-beside-cake: {position: slice, beside: cake}
  several-swirls: {count: swirl, min: 3}
  cherries-red: {colour: cherry, is: red}
  cherries-on-swirls: {touches: [cherry, swirl]}
unchecked: [three layers in pink and white and chocolate, the slice lies on its side]
