task: single-antler-sculpture
lane: object
likeness: an ivory deer antler
parts:
  beam: {words: [main, antler], looks: a long curved horn, shape: [bent, rod], size: 0.8, colour: [ivory, white]}
  tine: {words: [branch, prong, spike], looks: short pointed spikes, shape: [rod], size: 0.22, count: [1, 4], colour: [ivory, white], blends: true}
  other: [base, plinth, burr, stand, pedestal, coronet]
checks:
  antler-ivory: {colour: beam+tine, is: [ivory, white]}
  two-tines: {count: tine, min: 2, max: 2}
  tines-on-beam: {touches: [tine, beam]}
  tines-point-up: {direction: tine, axis: up, degrees: [0, 60]}
  beam-curved: {curved: beam, degrees: [20, 300]}
  tines-tip-up: {tapers: tine, toward: up}
  tines-short: {size: [tine, beam], ratio: [L, L], within: [0.04, 0.75]}
