task: brain-on-lab-tray
lane: object
parts:
  hemisphere: [cerebrum, cortex, brain, lobe]
  cerebellum: []
  stem: [brainstem, medulla, pons]
  vessel: [vein, artery]
  tray: []
checks:
  brain-pink: {colour: hemisphere, is: pink}
  brain-glossy: {material: hemisphere, is: glossy}
  brain-in-tray: {touches: [hemisphere+cerebellum+stem, tray]}
  cerebellum-under: {position: cerebellum, below: hemisphere, by: centre}
  stem-attached: {touches: [stem, hemisphere+cerebellum]}
  vessels-red: {colour: vessel, is: red}
unchecked: [folds, the central groove, looks alive]
