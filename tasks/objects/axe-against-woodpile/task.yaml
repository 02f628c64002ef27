task: axe-against-woodpile
lane: object
parts:
  handle: [haft, shaft, grip]
  head: [blade, bit, poll]
  axe: []
  woodpile: [pile, log, firewood, stack]
checks:
  axe-leans: {leans-on: [handle+head+axe, woodpile]}
  head-down: {direction: head, toward: handle, along: up, degrees: [0, 60]}
  handle-long: {size: handle, ratio: [L, M], within: [6, 100]}
  logs-stacked: {count: woodpile, min: 4}
unchecked: [looks like an axe]
