task: muffin-tin
lane: object
parts:
  muffin: [dome]
  liner: [paper, wrapper]
  tin: [pan, tray]
  cup: [well]
  counter: [countertop, table]
  other: [crumb, blueberry, chip]
checks:
  six-muffins: {count: muffin, min: 6, max: 6}
  tin-on-counter: {rests-on: [tin+cup, counter]}
  tin-has-cups: {hollow: tin+cup, is: cavity, from: above}
unchecked: [one cup is empty, one muffin lies on its side, pleats]
