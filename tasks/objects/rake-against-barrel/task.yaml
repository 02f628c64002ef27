task: rake-against-barrel
lane: object
title: A rake against a barrel
likeness: a garden rake leaning on a wooden barrel
parts:
  handle: {words: [shaft, rake], looks: a long wooden handle, shape: [rod], size: 0.75}
  head: {words: [crossbar], looks: a short metal bar, near: tine, shape: [rod], size: 0.2}
  tine: {words: [tooth, prong], looks: a row of short spikes, shape: [rod], size: 0.06, count: [4, 8]}
  barrel: {words: [cask, stave, hoop], looks: a wooden barrel, size: 0.5}
checks:
  rake-leans: {leans-on: [handle+head+tine, barrel]}
  head-up: {direction: handle, toward: head, along: up, degrees: [0, 45]}
  five-tines: {count: tine, min: 5, max: 5}
  rake-not-embedded: {clear: [handle, barrel]}
  barrel-wooden: {colour: barrel, is: wood}
