task: chained-flail
lane: object
parts:
  handle: [shaft, haft, grip, pommel]
  chain: [link]
  ball: [head]
  spike: []
checks:
  ball-chained: {touches: [ball, handle], via: [chain, spike]}
  chain-connected: {touches: chain}
  has-links: {count: chain, min: 3}
  has-spikes: {count: spike, min: 6}
  spikes-on-ball: {touches: [spike, ball]}
unchecked: [the links interlock]
