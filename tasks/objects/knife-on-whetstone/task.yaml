task: knife-on-whetstone
lane: object
likeness: a chef's knife lying on a sharpening stone
flat: true
parts:
  blade: {words: [edge, bevel, spine], looks: a steel knife blade, shape: [sheet], size: 0.55, colour: [silver, grey]}
  handle: {words: [knife, bolster, rivet, tang, grip, pommel], looks: a knife handle, near: blade, shape: [rod], size: 0.3}
  whetstone: {words: [stone, waterstone, grit], looks: a rectangular stone block, size: 0.55, place: bottom}
  other: [base, holder, tray, mat, board]
checks:
  blade-on-stone: {touches: [blade, whetstone], whole: true}
  blade-flat: {direction: blade, normal: up, degrees: [0, 20], whole: true}
  blade-on-top: {position: blade, above: whetstone, by: centre, over: [x, z], whole: true}
  knife-not-embedded: {clear: [blade+handle, whetstone]}
  knife-oblique: {angle: [blade+handle, whetstone], between: axes, degrees: [8, 82], whole: true}
