task: five-bar-xylophone
lane: object
parts:
  bar: [key]
  mallet: [beater]
  other: [rail, frame, base, wheel]
checks:
  five-bars: {count: bar, min: 5, max: 5}
  bars-shorten: {size: bar, order: L}
  mallet-on-bars: {touches: [mallet, bar]}
  mallet-lying: {direction: mallet, axis: up, degrees: [45, 90]}
unchecked: [the mallet is on the largest bar]
