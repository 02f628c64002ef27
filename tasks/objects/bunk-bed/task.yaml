task: bunk-bed
lane: object
likeness: a bunk bed
parts:
  mattress: {looks: two mattresses, shape: [sheet], size: 0.65, count: [2, 2]}
  ladder: {words: [rung], looks: a ladder, size: 0.5}
  frame: {words: [post, rail, slat], looks: an empty bed frame, size: 0.85}
  other: [pillow, blanket, duvet]
checks:
  two-mattresses: {count: mattress, min: 2, max: 3}
  mattresses-level: {direction: mattress, normal: up, degrees: [0, 5]}
  mattresses-supported: {rests-on: [mattress, rest]}
  one-bed-above-the-other: {position: mattress.top, above: mattress.bottom, over: [x, z]}
