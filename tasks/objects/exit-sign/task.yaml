task: exit-sign
lane: object
title: A lit exit sign
parts:
  sign: [board, panel]
  pole: [post]
  letters: [text, glyph]
checks:
  word-readable: {text: letters, on: sign, reads: EXIT, from: front}
  letters-glow: {material: letters, is: emissive}
  sign-green: {colour: sign, is: green}
  letters-on-sign: {touches: [letters, sign]}
  sign-on-top: {position: sign, above: pole, by: centre, over: [x, z]}
