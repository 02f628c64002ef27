task: war-pick
lane: object
parts:
  haft: [handle, shaft]
  head: [beak, spike, hammer, socket, hook]
  other: [grip, wrap, langet, pommel, rivet]
checks:
  head-on-haft: {touches: [head, haft]}
  head-steel: {material: head, is: metal}
  haft-wooden: {colour: haft, is: [wood, dark-brown]}
  haft-long: {size: haft, ratio: [L, M], within: [6, 100]}
unchecked: [the head is hooked]
