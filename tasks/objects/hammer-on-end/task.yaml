task: hammer-on-end
lane: object
title: A hammer standing on its head
likeness: a sledgehammer standing on its head
flat: true
parts:
  head: {words: [hammerhead, face, peen], looks: a steel block, size: 0.25, colour: [grey, silver, black]}
  handle: {words: [shaft, haft, helve], looks: a long wooden handle, shape: [rod], size: 0.85, colour: [wood]}
checks:
  handle-up: {direction: head, toward: handle, along: up, degrees: [0, 10]}
  handle-long: {size: [handle, head], ratio: [L, L], within: [2, 12]}
  head-steel: {colour: head, is: [grey, silver, black]}
  handle-wooden: {colour: handle, is: [wood, dark-brown, brass, copper], share: 0.4}
  handle-fitted: {touches: [handle, head]}
