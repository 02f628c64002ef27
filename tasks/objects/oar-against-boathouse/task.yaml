task: oar-against-boathouse
lane: object
parts:
  oar: [shaft, loom, grip]
  blade: []
  frame: [door frame, jamb, lintel, casing, trim]
  boathouse: [wall, door, roof, siding, plank]
checks:
  oar-leans: {leans-on: [oar+blade, frame]}
  blade-up: {direction: oar, toward: blade, along: up, degrees: [0, 60]}
  oar-wooden: {colour: oar+blade, is: wood, share: 0.4}
  oar-not-embedded: {clear: [oar+blade, frame]}
