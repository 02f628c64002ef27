task: chained-flail
lane: object
likeness: a medieval flail, a spiked ball on a chain with a handle
parts:
  handle: {words: [shaft, haft, grip, pommel, ferrule, wrap], looks: a wooden handle, shape: [rod], size: 0.5}
  chain: {words: [link, eyelet, shackle, swivel], looks: a chain, shape: [bent], size: 0.07, count: [4, 20]}
  ball: {words: [head, sphere, morning star], looks: an iron ball, shape: [ball], size: 0.2}
  spike: {words: [thorn], looks: small spikes, near: ball, size: 0.07, count: [8, 40]}
checks:
  ball-chained: {touches: [ball, handle], via: [chain, spike]}
  chain-connected: {touches: chain}
  has-links: {count: chain, min: 3}
  has-spikes: {count: spike, min: 4}
  spikes-on-ball: {touches: [spike, ball]}
