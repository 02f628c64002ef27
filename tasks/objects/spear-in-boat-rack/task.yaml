task: spear-in-boat-rack
lane: object
likeness: a fishing spear lying on forked holders
parts:
  spear: {words: [shaft, barb, spearhead, harpoon, trident], looks: a spear, shape: [rod], size: 0.8}
  rack: {words: [fork, cradle, crutch, holder], looks: forked holders, near: spear, size: 0.2, count: [1, 3]}
  boat: {words: [hull, gunwale, deck, base, thwart, plank, keel], looks: a wooden boat, size: 0.8, place: bottom}
checks:
  spear-rests: {rests-on: [spear, rest]}
  spear-long: {size: spear, ratio: [L, M], within: [5, 300]}
  spear-not-embedded: {clear: [spear, rack]}
  rack-forked: {through: [spear, rack], any: true}
