task: lantern-on-sign-hook
lane: object
likeness: a brass lantern hanging from the arm of a wooden post
parts:
  lantern: {words: [lamp], looks: a brass lantern, size: 0.25, colour: [brass]}
  hook: {looks: a curved hook, near: lantern, shape: [bent], size: 0.09}
  arm: {words: [beam, bracket, crossbar, crossbeam], looks: a horizontal wooden beam, shape: [rod], size: 0.4, colour: [wood, dark-brown], place: top}
  post: {words: [pole, upright, brace, strut, wall, signboard], looks: an upright wooden post, shape: [rod], size: 0.85}
  link: [chain, eyebolt, staple]
checks:
  one-lantern: {count: lantern, min: 1, max: 1}
  lantern-brass: {colour: lantern, is: [brass, yellow], share: 0.2}
  hook-on-arm: {touches: [hook, arm], via: [link], any: true}
  hook-curved: {curved: hook, degrees: [100, 720], any: true}
  lantern-hangs: {hangs-on: [lantern, hook+link]}
  lantern-below-arm: {position: lantern, below: arm, over: [x, z]}
  lantern-clear: {clear: [lantern, hook]}
  lantern-clear-of-post: {clear: [lantern, post+arm]}
  arm-wooden: {colour: arm, is: [wood, dark-brown, copper]}
