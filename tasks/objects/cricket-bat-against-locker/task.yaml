task: cricket-bat-against-locker
lane: object
likeness: a cricket bat leaning on a red locker
flat: true
parts:
  bat: {words: [blade, willow, grip, shoulder, spine, splice], looks: a cricket bat, shape: [rod], size: 0.45, colour: [wood, ivory]}
  locker: {words: [cabinet, door, carcass, vent, louvre, louver, hinge, latch, plinth], looks: a red locker, size: 0.85, colour: [red]}
  other: [ball, floor]
checks:
  bat-leans: {leans-on: [bat, locker], whole: true}
  bat-not-embedded: {clear: [bat, locker]}
  bat-wooden: {colour: bat, is: [wood, ivory, dark-brown], share: 0.4}
  locker-red: {colour: locker, is: red, share: 0.4}
