task: five-bar-xylophone
lane: object
likeness: a toy xylophone with a mallet
parts:
  bar: {words: [key, note, slat], looks: a row of coloured bars, shape: [rod, sheet], size: 0.4, count: [4, 6]}
  mallet: {words: [beater, stick, striker], looks: a mallet with a round head, shape: [rod], size: 0.45, place: top}
  frame: {words: [rail, base, runner, support], looks: a wooden frame of two rails, size: 0.75, place: bottom}
  other: [wheel, axle, pin, peg, nail, screw, stud, felt, cross bar]
checks:
  five-bars: {count: bar, min: 5, max: 5}
  bars-shorten: {size: bar, order: L}
  mallet-on-bars: {touches: [mallet, bar], any: true}
  mallet-lying: {direction: mallet, axis: up, degrees: [45, 90], any: true}
  mallet-on-largest-bar: {touches: [mallet, bar.largest], any: true}
