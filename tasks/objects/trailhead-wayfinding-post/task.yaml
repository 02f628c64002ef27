task: trailhead-wayfinding-post
lane: object
parts:
  post: [pole]
  board: [sign, plank]
  letters: [text, lettering, word, glyph, label]
  other: [arrow, bolt, rock, cap]
checks:
  words-readable: {text: letters, on: board, reads: WATERFALL SUMMIT CAMP, from: front}
  three-boards: {count: board, min: 3, max: 3}
  boards-on-post: {touches: [board, post]}
unchecked: [the arrows point the right ways]
