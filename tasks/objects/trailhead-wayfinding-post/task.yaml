task: trailhead-wayfinding-post
lane: object
likeness: a wooden signpost with three direction boards
flat: true
parts:
  post: {words: [pole, upright, signpost], looks: a wooden post, shape: [rod], size: 0.85}
  board: {words: [sign, plank, signboard, panel], looks: three wooden signboards, shape: [sheet], size: 0.45, count: [3, 3]}
  letters: {words: [text, lettering, word, glyph, label, caption, inscription], looks: the words WATERFALL SUMMIT CAMP, near: board, size: 0.05, count: [1, 90], blends: true}
  arrow: {words: [arrowhead, chevron], looks: three arrows, near: board, shape: [sheet, bent], size: 0.08, count: [3, 3], blends: true}
  other: [bolt, rock, cap, screw, nail, bracket, stone, base, mound, grass, finial]
checks:
  words-readable: {text: letters, on: board, reads: WATERFALL SUMMIT CAMP, from: front}
  three-boards: {count: board, min: 3, max: 3}
  boards-on-post: {touches: [board, post], via: [other]}
  waterfall-points-left: {tapers: arrow.top, toward: left, ask: "Does the arrow of the WATERFALL board point left?"}
  summit-points-right: {tapers: arrow.middle, toward: right, ask: "Does the arrow of the SUMMIT board point right?"}
  camp-points-right: {tapers: arrow.bottom, toward: right, ask: "Does the arrow of the CAMP board point right?"}
