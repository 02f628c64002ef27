task: axe-against-stump
lane: object
parts:
  axe: [handle, haft, head, blade]
  stump: [trunk, log, block, bark]
  other: [chip, ground, grass, firewood]
checks:
  axe-leans: {leans-on: [axe, stump]}
  axe-not-embedded: {clear: [axe, stump]}
unchecked: [looks like an axe]
