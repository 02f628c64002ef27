task: axe-against-stump
lane: object
likeness: an axe leaning on a tree stump
parts:
  axe: {words: [handle, haft, head, blade], looks: an axe, size: 0.7}
  stump: {words: [trunk, log, block, bark], looks: a tree stump, size: 0.5, colour: [wood, dark-brown]}
  other: [chip, ground, grass, firewood]
checks:
  axe-leans: {leans-on: [axe, stump]}
  axe-not-embedded: {clear: [axe, stump]}
