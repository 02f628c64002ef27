task: layer-cake-slice
lane: object
likeness: a round cake with a slice cut out
parts:
  cake: {looks: a round layer cake, size: 0.55}
  slice: {words: [wedge], looks: a slice of layer cake, size: 0.28}
  swirl: {words: [rosette, dollop, piping], looks: swirls of frosting, size: 0.07, count: [5, 14], colour: [white, ivory, pink], place: top}
  cherry: {looks: red cherries, shape: [ball], size: 0.04, count: [5, 14], colour: [red]}
  other: [plate, platter, board, stand, stem, stalk, crumb, fork]
checks:
  slice-beside-cake: {position: slice, beside: cake, whole: true}
  several-swirls: {count: swirl, min: 3}
  cherries-red: {colour: cherry, is: red}
  cherries-on-swirls: {touches: [cherry, swirl]}
  cherry-on-each-swirl: {touches: [swirl, cherry]}
  pink-layer: {colour: slice, is: pink, share: 0.04}
  white-layer: {colour: slice, is: [white, ivory], share: 0.04}
  chocolate-layer: {colour: slice, is: [dark-brown, wood], share: 0.04}
  slice-on-its-side: {direction: slice, layers: up, degrees: [45, 90], whole: true}
