task: exit-sign
lane: object
title: A lit exit sign
likeness: a green exit sign on a pole
flat: true
parts:
  sign: {words: [board, panel], looks: a green signboard, shape: [sheet], size: 0.4, colour: [green]}
  pole: {words: [post], looks: a pole, shape: [rod], size: 0.7}
  letters: {words: [text, glyph], looks: the word EXIT, size: 0.1, count: [1, 14], colour: [glowing], blends: true}
checks:
  word-readable: {text: letters, on: sign, reads: EXIT, from: front}
  letters-glow: {material: letters, is: emissive}
  sign-green: {colour: sign, is: green}
  letters-on-sign: {touches: [letters, sign]}
  sign-on-top: {position: sign, above: pole, by: centre, over: [x, z]}
