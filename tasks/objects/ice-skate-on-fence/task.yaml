task: ice-skate-on-fence
lane: object
parts:
  blade: [runner, stanchion]
  boot: [skate, sole, heel, lace, tongue]
  fence: [rail, picket, post]
checks:
  skate-hangs: {hangs-on: [blade+boot, fence]}
  blade-on-fence: {touches: [blade, fence]}
  blade-on-boot: {touches: [blade, boot]}
unchecked: [looks like an ice skate]
