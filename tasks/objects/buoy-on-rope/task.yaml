task: buoy-on-rope
lane: object
likeness: a red buoy hanging on a rope from a wooden dock post
parts:
  buoy: {words: [float], looks: a red buoy, size: 0.3, colour: [red]}
  rope: {words: [loop, cord, line], looks: a loop of rope, near: buoy, shape: [bent], size: 0.3, count: [1, 4], colour: [ivory, wood, white]}
  post: {words: [piling, pile, bollard], looks: a wooden post, shape: [rod], size: 0.8, colour: [wood, dark-brown]}
  other: [dock, deck, plank, cleat, peg, hook, water]
checks:
  buoy-red: {colour: buoy, is: red, share: 0.4}
  buoy-hangs: {hangs-on: [buoy, rope], tied: true}
  rope-on-post: {touches: [rope, post+other]}
  buoy-beside-post: {position: buoy, beside: post}
  buoy-clear: {clear: [buoy, post]}
