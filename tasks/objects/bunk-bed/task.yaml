task: bunk-bed
lane: object
parts:
  mattress: []
  ladder: [rung]
  frame: [post, rail, slat]
  other: [pillow, blanket, duvet]
checks:
  two-mattresses: {count: mattress, min: 2, max: 3}
  mattresses-level: {direction: mattress, normal: up, degrees: [0, 5]}
  mattresses-supported: {rests-on: [mattress, rest]}
unchecked: [one bed is over the other]
