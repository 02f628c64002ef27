task: war-pick
lane: object
likeness: a war hammer or pickaxe with a wooden handle
flat: true
parts:
  haft: {words: [handle, shaft, pole, stave], looks: a long wooden handle, shape: [rod], size: 0.85, colour: [wood, dark-brown]}
  head: {words: [beak, spike, hammer, socket, hook, blade, poll], looks: a curved steel pick head, size: 0.35, colour: [silver, grey]}
  other: [grip, wrap, langet, pommel, rivet, band, collar, ferrule, cap, butt]
checks:
  head-on-haft: {touches: [head, haft], via: [other], whole: true}
  head-steel: {colour: head, is: [silver, grey, black, white, blue]}
  haft-wooden: {colour: haft, is: [wood, dark-brown]}
  haft-long: {size: haft, ratio: [L, M], within: [6, 100], whole: true}
  head-hooked: {curved: head, degrees: [12, 300], any: true}
