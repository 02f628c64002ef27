task: muffin-tin
lane: object
likeness: muffins in a muffin tin
parts:
  muffin: {words: [dome, cake, crown], looks: round brown muffin tops, size: 0.15, count: [5, 7], colour: [wood, dark-brown, brass, copper]}
  liner: {words: [paper, wrapper, pleat, paper cup, paper case], looks: pleated paper cups, size: 0.14, count: [5, 7]}
  tin: {words: [pan, tray], looks: a metal baking tray with holes, shape: [sheet], size: 0.55, colour: [grey, silver, black]}
  cup: {words: [well, cavity, mould, mold], looks: six small metal cups, of: tin, size: 0.14, count: [6, 6], colour: [grey, silver, black], blends: true}
  counter: {words: [countertop, worktop, table, tabletop], looks: a flat countertop, shape: [sheet], size: 0.9, place: bottom, blends: true}
  other: [crumb, blueberry, berry, chip, chocolate, sprinkle]
checks:
  six-muffins: {count: muffin, min: 6, max: 6}
  tin-on-counter: {rests-on: [tin+cup, counter], optional: true}
  tin-has-cups: {hollow: tin+cup, is: cavity, from: above}
  five-in-tin: {position: muffin, above: tin+cup, by: centre, over: [x, z], items: [5, 5]}
  has-liners: {count: liner, min: 6}
  one-tipped: {form: liner, is: round, from: above, items: [5, 5]}
unchecked: [pleats]
