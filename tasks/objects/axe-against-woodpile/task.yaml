task: axe-against-woodpile
lane: object
likeness: an axe leaning on a stack of firewood logs
parts:
  handle: {words: [haft, shaft, grip, knob], looks: a long wooden handle, of: axe, shape: [rod], size: 0.55, colour: [wood, dark-brown]}
  head: {words: [blade, bit, poll, cheek, cutting edge], looks: a steel axe head, of: axe, size: 0.14, colour: [grey, silver, black]}
  axe: {words: [ax, hatchet], looks: an axe, size: 0.6}
  woodpile: {words: [pile, log, firewood, stack, bark, grain, cut end, end cap], looks: a stack of firewood logs, count: [4, 60], size: 0.45, colour: [wood, dark-brown, ivory]}
  other: [chip, ground, grass, stake]
checks:
  axe-leans: {leans-on: [handle+head+axe, woodpile], whole: true}
  head-down: {direction: head, toward: handle, along: up, degrees: [0, 60], whole: true}
  handle-long: {size: handle, ratio: [L, M], within: [5, 100], whole: true}
  logs-stacked: {size: [woodpile, handle], ratio: [y, L], within: [0.25, 10], whole: true}
  axe-not-embedded: {clear: [handle+head+axe, woodpile]}
