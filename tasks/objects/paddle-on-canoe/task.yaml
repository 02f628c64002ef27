task: paddle-on-canoe
lane: object
likeness: a canoe with a wooden paddle
parts:
  paddle: {words: [blade, shaft, grip], looks: a wooden paddle, shape: [rod], size: 0.38, colour: [wood]}
  canoe: {words: [hull, gunwale, thwart, seat, rib, deck, keel, yoke, inwale, outwale, boat], looks: a canoe, size: 0.92}
checks:
  paddle-rests-across: {rests-on: [paddle, canoe], across: true}
  canoe-hollow: {hollow: canoe, is: cavity, from: above}
  paddle-wooden: {colour: paddle, is: [wood, dark-brown], share: 0.4}
  paddle-not-embedded: {clear: [paddle, canoe]}
  paddle-crosswise: {angle: [paddle, canoe], between: axes, degrees: [25, 90], whole: true}
