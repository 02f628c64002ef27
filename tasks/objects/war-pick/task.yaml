task: war-pick
lane: object
likeness: a medieval war pick, a steel spike on a wooden handle
flat: true
parts:
  haft: {words: [handle, shaft], looks: a long wooden handle, shape: [rod], size: 0.85, colour: [wood, dark-brown]}
  head: {words: [beak, spike, hammer, socket, hook], looks: a curved steel pick head, size: 0.35, colour: [silver, grey]}
  other: [grip, wrap, langet, pommel, rivet]
checks:
  head-on-haft: {touches: [head, haft]}
  head-steel: {material: head, is: metal}
  haft-wooden: {colour: haft, is: [wood, dark-brown]}
  haft-long: {size: haft, ratio: [L, M], within: [6, 100]}
  head-hooked: {curved: head, degrees: [12, 300], any: true}
