task: five-bar-xylophone
lane: object
likeness: a toy xylophone with a mallet
parts:
  bar: {words: [key], looks: a row of coloured bars, size: 0.4, count: [4, 7]}
  mallet: {words: [beater], looks: a mallet with a round head, shape: [rod], size: 0.45, place: top}
  other: [rail, frame, base, wheel]
checks:
  five-bars: {count: bar, min: 5, max: 5}
  bars-shorten: {size: bar, order: L}
  mallet-on-bars: {touches: [mallet, bar]}
  mallet-lying: {direction: mallet, axis: up, degrees: [45, 90]}
  mallet-on-largest-bar: {touches: [mallet, bar.largest]}
