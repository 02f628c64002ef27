task: axe-against-woodpile
lane: object
likeness: an axe leaning on a stack of firewood logs
parts:
  handle: {words: [haft, shaft, grip], looks: a long wooden handle, of: axe, shape: [rod], size: 0.55, colour: [wood, dark-brown]}
  head: {words: [blade, bit, poll], looks: a steel axe head, of: axe, size: 0.14, colour: [grey, silver, black]}
  axe: {looks: an axe, size: 0.6}
  woodpile: {words: [pile, log, firewood, stack], looks: a stack of firewood logs, count: [4, 60], size: 0.45, colour: [wood, dark-brown, ivory]}
checks:
  axe-leans: {leans-on: [handle+head+axe, woodpile]}
  head-down: {direction: head, toward: handle, along: up, degrees: [0, 60]}
  handle-long: {size: handle, ratio: [L, M], within: [6, 100]}
  logs-stacked: {count: woodpile, min: 4}
