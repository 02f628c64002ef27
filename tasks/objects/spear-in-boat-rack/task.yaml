task: spear-in-boat-rack
lane: object
parts:
  spear: [shaft, barb, spearhead, harpoon]
  rack: [fork, cradle]
  boat: [hull, gunwale, deck]
checks:
  spear-rests: {rests-on: [spear, rack]}
  spear-long: {size: spear, ratio: [L, M], within: [5, 300]}
  spear-not-embedded: {clear: [spear, rack]}
unchecked: [the rack is forked]
