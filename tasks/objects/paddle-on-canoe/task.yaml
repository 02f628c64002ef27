task: paddle-on-canoe
lane: object
parts:
  paddle: [blade, shaft, grip]
  canoe: [hull, gunwale, thwart, seat, rib, deck]
checks:
  paddle-rests-across: {rests-on: [paddle, canoe], across: true}
  canoe-hollow: {hollow: canoe, is: cavity, from: above}
  paddle-wooden: {colour: paddle, is: wood, share: 0.4}
  paddle-not-embedded: {clear: [paddle, canoe]}
