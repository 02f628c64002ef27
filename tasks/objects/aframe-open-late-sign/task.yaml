task: aframe-open-late-sign
lane: object
parts:
  board: [chalkboard, blackboard, slate]
  frame: [leg, rail, stile]
  ledge: [tray, shelf, lip]
  chalk: [chalk stick, stick]
  letters: [text, lettering, writing, word, glyph, chalk stroke, chalk line]
checks:
  words-readable: {text: letters, on: board, reads: Open Late}
  board-black: {colour: board, is: black, share: 0.4}
  frame-wooden: {colour: frame, is: [wood, dark-brown]}
  ledge-low: {position: ledge, below: board, by: centre}
  chalk-white: {colour: chalk, is: [white, ivory]}
  chalk-on-ledge: {rests-on: [chalk, ledge], any: true}
unchecked: [the A shape, the writing looks hand-made]
