task: cricket-bat-against-locker
lane: object
likeness: a cricket bat leaning on a red locker
flat: true
parts:
  bat: {words: [blade, willow], looks: a cricket bat, shape: [rod], size: 0.45, colour: [wood, ivory]}
  locker: {words: [cabinet, door], looks: a red locker, size: 0.85, colour: [red]}
  other: [ball, floor]
checks:
  bat-leans: {leans-on: [bat, locker]}
  bat-not-embedded: {clear: [bat, locker]}
  bat-wooden: {colour: bat, is: [wood, ivory], share: 0.4}
  locker-red: {colour: locker, is: red}
