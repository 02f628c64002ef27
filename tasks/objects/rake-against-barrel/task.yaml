task: rake-against-barrel
lane: object
title: A rake against a barrel
parts:
  handle: [shaft, rake]
  head: [crossbar]
  tine: [tooth, prong]
  barrel: [cask, stave, hoop]
checks:
  rake-leans: {leans-on: [handle+head+tine, barrel]}
  head-up: {direction: handle, toward: head, along: up, degrees: [0, 45]}
  five-tines: {count: tine, min: 5, max: 5}
  rake-not-embedded: {clear: [handle, barrel]}
  barrel-wooden: {colour: barrel, is: wood}
