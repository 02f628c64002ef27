task: umbrella-against-chair
lane: object
likeness: a closed umbrella leaning on a wooden chair
parts:
  umbrella: {words: [canopy, shaft, crook, ferrule, brolly, parasol, handle, rib, fabric, strap], looks: a closed umbrella, shape: [rod], size: 0.65}
  chair: {words: [seat, leg, backrest, slat, stretcher, apron, spindle, stile, rung], looks: a wooden chair, size: 0.75, colour: [wood, dark-brown]}
checks:
  umbrella-leans: {leans-on: [umbrella, chair], whole: true}
  umbrella-closed: {size: umbrella, ratio: [L, M], within: [3, 100], whole: true}
  chair-wooden: {colour: chair, is: [wood, dark-brown]}
  umbrella-not-embedded: {clear: [umbrella, chair]}
