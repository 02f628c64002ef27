task: hammer-on-end
lane: object
title: A hammer standing on its head
parts:
  head: []
  handle: [shaft, haft]
checks:
  handle-up: {direction: head, toward: handle, along: up, degrees: [0, 10]}
  handle-long: {size: [handle, head], ratio: [L, L], within: [2.5, 8]}
  head-steel: {material: head, is: metal}
  handle-wooden: {colour: handle, is: wood}
  handle-fitted: {touches: [handle, head]}
