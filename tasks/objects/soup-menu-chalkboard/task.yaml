task: soup-menu-chalkboard
lane: object
likeness: a black chalkboard on a wooden easel
flat: true
parts:
  board: {words: [chalkboard, blackboard, slate], looks: a black chalkboard, shape: [sheet], size: 0.45, colour: [black]}
  easel: {words: [leg, tripod], looks: a wooden tripod easel, size: 0.85, colour: [wood, dark-brown]}
  ledge: {words: [tray, shelf, lip], looks: a narrow wooden shelf, near: chalk, shape: [rod], size: 0.42}
  chalk: {words: [chalk stick, stick], looks: a stick of white chalk, shape: [rod], size: 0.05, count: [1, 2], colour: [white, ivory]}
  letters: {words: [text, lettering, writing, word, glyph, chalk stroke, chalk line, chalk mark], looks: the handwritten words Soup of the Day, near: board, count: [1, 80], colour: [white, ivory], blends: true}
  other: [frame, eraser, dust, smudge]
checks:
  words-readable: {text: letters, on: board, reads: Soup of the Day Tomato, from: front}
  board-black: {colour: board, is: black, share: 0.4}
  easel-wooden: {colour: easel, is: [wood, dark-brown]}
  ledge-low: {position: ledge, below: board, by: centre}
  chalk-white: {colour: chalk, is: [white, ivory]}
  chalk-on-ledge: {rests-on: [chalk, ledge], any: true}
  three-legs: {ask: "Does the easel have exactly three legs?"}
unchecked: [the writing looks hand-made]
