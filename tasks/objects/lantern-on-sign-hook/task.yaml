task: lantern-on-sign-hook
lane: object
parts:
  lantern: [lamp]
  hook: []
  arm: [beam, bracket, crossbar, crossbeam]
  post: [pole, brace, strut, wall, signboard]
checks:
  one-lantern: {count: lantern, min: 1, max: 1}
  lantern-brass: {colour: lantern, is: brass, share: 0.3}
  hook-on-arm: {touches: [hook, arm]}
  hook-curved: {curved: hook, degrees: [120, 720], any: true}
  lantern-hangs: {hangs-on: [lantern, hook]}
  lantern-below-arm: {position: lantern, below: arm, over: [x, z]}
  lantern-clear: {clear: [lantern, hook]}
unchecked: [the arm is wooden]
