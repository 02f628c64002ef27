task: ceramic-pitcher-twisted-handle
lane: object
likeness: a ceramic jug with a handle
parts:
  handle: {words: [strand, twist, braid, rope], looks: a twisted rope handle, shape: [bent], size: 0.45}
  body: {words: [pitcher, jug, vessel, spout, rim, lip, belly, neck, foot], looks: a ceramic vase, size: 0.7}
checks:
  pitcher-hollow: {hollow: body, is: cavity, from: above, share: 0.1, whole: true}
  handle-attached: {touches: [handle, body]}
  handle-makes-loop: {hollow: handle+body, is: hole}
  handle-twisted: {looks: handle, like: a twisted braided handle, unlike: [a plain smooth curved tube]}
unchecked: [the glaze]
