task: ceramic-pitcher-twisted-handle
lane: object
parts:
  handle: [strand, twist]
  body: [pitcher, jug, vessel, spout, rim, lip]
checks:
  pitcher-hollow: {hollow: body, is: cavity, from: above, share: 0.1}
  handle-attached: {touches: [handle, body]}
  handle-makes-loop: {hollow: handle+body, is: hole}
unchecked: [the twist, looks ceramic]
