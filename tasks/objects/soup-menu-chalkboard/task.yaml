task: soup-menu-chalkboard
lane: object
parts:
  board: [chalkboard, blackboard, slate]
  easel: [leg, tripod]
  ledge: [tray, shelf, lip]
  chalk: [chalk stick, stick]
  letters: [text, lettering, writing, word, glyph, chalk stroke, chalk line]
  other: [frame]
checks:
  words-readable: {text: letters, on: board, reads: Soup of the Day Tomato, from: front}
  board-black: {colour: board, is: black, share: 0.4}
  easel-wooden: {colour: easel, is: [wood, dark-brown]}
  ledge-low: {position: ledge, below: board, by: centre}
  chalk-white: {colour: chalk, is: [white, ivory]}
  chalk-on-ledge: {rests-on: [chalk, ledge], any: true}
unchecked: [the easel has three legs, the writing looks hand-made]
