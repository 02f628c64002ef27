task: axe-against-stump
lane: object
likeness: a tree stump and an axe
parts:
  axe: {words: [handle, haft, head, blade, ax, hatchet, shaft, grip, bit, poll, cheek], looks: an axe, size: 0.7}
  stump: {words: [trunk, log, block, bark, root, growth ring, grain], looks: a tree stump, size: 0.5, colour: [wood, dark-brown]}
  other: [chip, ground, grass, firewood, splinter, moss, split log]
checks:
  axe-leans: {leans-on: [axe, stump], whole: true}
  axe-not-embedded: {clear: [axe, stump]}
