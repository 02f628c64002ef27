task: ice-skate-on-fence
lane: object
likeness: an ice skate hanging on a wooden fence
parts:
  blade: {words: [runner, stanchion, toe pick], looks: a steel skate blade, of: boot, size: 0.25, colour: [silver, grey]}
  boot: {words: [skate, sole, heel, toe, ankle, cuff, lace, tongue], looks: an ice skate, size: 0.3}
  fence: {words: [rail, picket, paling, slat, plank, post], looks: a fence, size: 0.85}
  other: [snow, ground]
checks:
  skate-hangs: {hangs-on: [blade+boot, fence], whole: true}
  blade-on-fence: {touches: [blade, fence], whole: true}
  blade-on-boot: {touches: [blade, boot], whole: true}
  boot-solid: {size: boot, ratio: [S, L], within: [0.1, 1], whole: true}
