task: brain-on-lab-tray
lane: object
likeness: a pink human brain on a metal tray
parts:
  hemisphere: {words: [cerebrum, cortex, brain, lobe, gyrus, gyri, fold], looks: a pink wrinkled brain, size: 0.55, count: [1, 2], colour: [pink]}
  cerebellum: {words: [folia, folium, cerebellar lobe, cerebellum lobe, cerebellum fold], looks: a small wrinkled pink lump, shape: [ball], size: 0.2, count: [1, 2], colour: [pink, red]}
  stem: {words: [brainstem, medulla, pons, spinal cord], looks: a short pink stalk, shape: [rod], size: 0.2, colour: [pink, ivory]}
  vessel: {words: [vein, artery, capillary, arteries, capillaries], looks: thin red veins, shape: [bent], size: 0.25, count: [4, 60], colour: [red], blends: true}
  tray: {words: [pan, dish], looks: a metal tray, shape: [sheet], size: 0.8, colour: [silver, grey, white], place: bottom}
  other: [puddle, fluid, label]
checks:
  brain-pink: {colour: hemisphere, is: pink}
  brain-glossy: {material: hemisphere, is: glossy}
  brain-in-tray: {touches: [hemisphere+cerebellum+stem, tray], whole: true}
  cerebellum-under: {position: cerebellum, below: hemisphere, by: centre, whole: true}
  stem-attached: {touches: [stem, hemisphere+cerebellum], any: true}
  vessels-red: {colour: hemisphere+vessel, is: red, share: 0.004}
  brain-folded: {looks: hemisphere, like: a brain with deep wrinkled folds, unlike: [a smooth egg, a smooth ball]}
  central-groove: {ask: "Does a clear groove run down the middle of the brain?"}
  cerebellum-at-back: {direction: cerebellum, toward: hemisphere, along: front, degrees: [0, 100], whole: true}
unchecked: [looks alive]
