task: ice-skate-on-fence
lane: object
likeness: an ice skate hanging on a wooden fence
parts:
  blade: {words: [runner, stanchion], looks: a steel skate blade, of: boot, size: 0.25, colour: [silver, grey]}
  boot: {words: [skate, sole, heel, lace, tongue], looks: an ice skate, size: 0.3}
  fence: {words: [rail, picket, post], looks: a fence, size: 0.85}
checks:
  skate-hangs: {hangs-on: [blade+boot, fence]}
  blade-on-fence: {touches: [blade, fence]}
  blade-on-boot: {touches: [blade, boot]}
