task: brain-on-lab-tray
lane: object
likeness: a pink human brain on a metal tray
parts:
  hemisphere: {words: [cerebrum, cortex, brain, lobe], looks: a pink wrinkled brain, size: 0.55, count: [1, 2], colour: [pink]}
  cerebellum: {looks: a small wrinkled pink lump, shape: [ball], size: 0.2, count: [1, 2], colour: [pink, red]}
  stem: {words: [brainstem, medulla, pons], looks: a short pink stalk, shape: [rod], size: 0.2, colour: [pink, ivory]}
  vessel: {words: [vein, artery], looks: thin red veins, shape: [bent], size: 0.25, count: [4, 60], colour: [red], blends: true}
  tray: {looks: a metal tray, shape: [sheet], size: 0.8, colour: [silver, grey, white], place: bottom}
checks:
  brain-pink: {colour: hemisphere, is: pink}
  brain-glossy: {material: hemisphere, is: glossy}
  brain-in-tray: {touches: [hemisphere+cerebellum+stem, tray]}
  cerebellum-under: {position: cerebellum, below: hemisphere, by: centre}
  stem-attached: {touches: [stem, hemisphere+cerebellum]}
  vessels-red: {colour: vessel, is: red}
  brain-folded: {looks: hemisphere, like: a brain with deep wrinkled folds, unlike: [a smooth egg, a smooth ball]}
  central-groove: {ask: "Does a clear groove run down the middle of the brain?"}
unchecked: [looks alive]
