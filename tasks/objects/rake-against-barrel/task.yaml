task: rake-against-barrel
lane: object
title: A rake against a barrel
likeness: a garden rake leaning on a wooden barrel
parts:
  handle: {words: [shaft, pole, rake], looks: a long wooden handle, shape: [rod], size: 0.75}
  head: {words: [crossbar, bar], looks: a short metal bar, near: tine, shape: [rod], size: 0.2}
  tine: {words: [tooth, teeth, prong, spike], looks: a row of short spikes, shape: [rod], size: 0.06, count: [4, 8]}
  barrel: {words: [cask, keg, stave, hoop, lid, barrel head], looks: a wooden barrel, size: 0.5}
checks:
  rake-leans: {leans-on: [handle+tine+head, barrel]}
  head-up: {direction: handle, toward: tine+head, along: up, degrees: [0, 60]}
  five-tines: {count: tine, min: 5, max: 5}
  rake-not-embedded: {clear: [handle, barrel]}
  barrel-wooden: {colour: barrel, is: [wood, dark-brown], share: 0.4}
