task: aframe-open-late-sign
lane: object
likeness: a black A-frame chalkboard sign with a wooden frame, standing on a pavement
flat: true
parts:
  board: {words: [chalkboard, blackboard, slate], looks: a black chalkboard, shape: [sheet], size: 0.6, count: [1, 2], colour: [black]}
  frame: {words: [leg, rail, stile, post, upright, crossbar], looks: a wooden A-frame, size: 0.8, colour: [wood, dark-brown]}
  ledge: {words: [tray, shelf, lip, trough, chalk rail, chalk holder], looks: a narrow wooden shelf, near: chalk, shape: [rod], size: 0.45, count: [1, 2], place: bottom}
  chalk: {words: [chalk stick, stick, chalk piece], looks: a stick of white chalk, shape: [rod], size: 0.07, count: [1, 2], colour: [white, ivory], place: bottom}
  letters: {words: [text, lettering, writing, word, glyph, chalk stroke, chalk line, stroke, message], looks: the handwritten words Open Late, near: board, count: [1, 30], colour: [white, ivory], blends: true}
  other: [doodle, underline, flourish, smudge, dust, star, moon, hinge, chain, brace]
checks:
  words-readable: {text: letters, on: board, reads: Open Late}
  board-black: {colour: board, is: black, share: 0.4}
  frame-wooden: {colour: frame, is: [wood, dark-brown]}
  ledge-low: {position: ledge, below: board, by: centre, any: true}
  chalk-white: {colour: chalk, is: [white, ivory]}
  chalk-on-ledge: {rests-on: [chalk, rest], any: true}
  a-shaped: {tapers: frame+board, toward: up}
  has-ledge: {touches: [ledge, rest], any: true}
  chalk-low: {level: chalk, in: board, within: [-0.4, 0.35], any: true}
unchecked: [the writing looks hand-made]
