task: buoy-on-rope
lane: object
likeness: a red buoy hanging on a rope from a wooden dock post
parts:
  buoy: {words: [float, fender], looks: a red buoy, size: 0.3, colour: [red]}
  rope: {words: [loop, cord, line, knot, coil, wrap, hitch, strand], looks: a loop of rope, near: buoy, shape: [bent], size: 0.3, count: [1, 4], colour: [ivory, wood, white]}
  post: {words: [piling, pile, bollard], looks: a wooden post, shape: [rod], size: 0.8, colour: [wood, dark-brown]}
  other: [dock, deck, plank, cleat, peg, hook, water, waterline, nail]
checks:
  buoy-red: {colour: buoy, is: red, share: 0.4}
  buoy-hangs: {hangs-on: [buoy, rope], tied: true, whole: true}
  rope-on-post: {touches: [rope, post+other], any: true}
  buoy-beside-post: {position: buoy, beside: post, whole: true}
  buoy-clear: {clear: [buoy, post]}
