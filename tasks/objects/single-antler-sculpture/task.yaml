task: single-antler-sculpture
lane: object
parts:
  beam: [main, antler]
  tine: [branch, prong]
  other: [base, plinth, burr, stand]
checks:
  antler-ivory: {colour: beam+tine, is: [ivory, white]}
  two-tines: {count: tine, min: 2, max: 2}
  tines-on-beam: {touches: [tine, beam]}
  tines-point-up: {direction: tine, axis: up, degrees: [0, 60]}
  beam-curved: {curved: beam, degrees: [20, 300]}
