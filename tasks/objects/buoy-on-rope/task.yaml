task: buoy-on-rope
lane: object
parts:
  buoy: [float]
  rope: [loop, cord, line]
  post: [piling, pile, bollard]
  other: [dock, deck, plank, cleat, peg, hook, water]
checks:
  buoy-red: {colour: buoy, is: red, share: 0.4}
  buoy-hangs: {hangs-on: [buoy, rope], tied: true}
  rope-on-post: {touches: [rope, post+other]}
  buoy-beside-post: {position: buoy, beside: post}
  buoy-clear: {clear: [buoy, post]}
