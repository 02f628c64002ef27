task: cricket-bat-against-locker
lane: object
parts:
  bat: [blade, willow]
  locker: [cabinet, door]
  other: [ball, floor]
checks:
  bat-leans: {leans-on: [bat, locker]}
  bat-not-embedded: {clear: [bat, locker]}
  bat-wooden: {colour: bat, is: [wood, ivory], share: 0.4}
  locker-red: {colour: locker, is: red}
unchecked: [looks like a cricket bat]
