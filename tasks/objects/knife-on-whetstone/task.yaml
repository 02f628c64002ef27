task: knife-on-whetstone
lane: object
likeness: a chef's knife lying on a sharpening stone
flat: true
parts:
  blade: {words: [edge, bevel], looks: a steel knife blade, shape: [sheet], size: 0.55, colour: [silver, grey]}
  handle: {words: [knife, bolster, rivet, tang], looks: a knife handle, near: blade, shape: [rod], size: 0.3}
  whetstone: {words: [stone, grit], looks: a rectangular stone block, size: 0.55, place: bottom}
  other: [base, holder]
checks:
  blade-on-stone: {touches: [blade, whetstone]}
  blade-flat: {direction: blade, normal: up, degrees: [0, 20]}
  blade-on-top: {position: blade, above: whetstone, by: centre, over: [x, z]}
  knife-not-embedded: {clear: [blade+handle, whetstone]}
  knife-oblique: {angle: [blade+handle, whetstone], between: axes, degrees: [8, 82]}
