task: skunk-arched-tail
lane: object
parts:
  tail: []
  body: [torso]
  head: [snout]
  leg: [paw, foot]
  other: [stripe]
checks:
  tail-arched: {curved: tail, degrees: [60, 400]}
  tail-over-back: {position: tail, above: body, by: centre, over: [x, z]}
  tail-attached: {touches: [tail, body]}
  body-black: {colour: body, is: black, share: 0.4}
unchecked: [the stripes, stamping paws, looks like a skunk]
