task: wine-bottle-rack
lane: object
parts:
  bottle: []
  rack: [cradle, rail, frame, support]
  other: [label, foil, cork, capsule]
checks:
  three-bottles: {count: bottle, min: 3, max: 3}
  bottles-lying: {direction: bottle, axis: up, degrees: [60, 90]}
  bottles-rest: {rests-on: [bottle, rack]}
  bottles-not-embedded: {clear: [bottle, rack]}
  rack-wooden: {colour: rack, is: [wood, dark-brown]}
unchecked: [the necks point outward]
