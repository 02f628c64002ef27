task: oar-against-boathouse
lane: object
likeness: a wooden oar leaning on the doorway of a boathouse
flat: true
parts:
  oar: {words: [shaft, loom, grip, collar], looks: a wooden oar, shape: [rod], size: 0.5, colour: [wood]}
  blade: {words: [paddle], looks: a flat wooden blade, of: oar, shape: [sheet], size: 0.15, blends: true}
  frame: {words: [door frame, jamb, doorframe, doorpost, door post, lintel, header, architrave, casing, trim], looks: a door frame, of: boathouse, shape: [bent], size: 0.55}
  boathouse: {words: [wall, door, roof, siding, plank, shed, gable], looks: a wooden shed, size: 0.85}
checks:
  oar-leans: {leans-on: [oar+blade, frame]}
  blade-up: {direction: oar, toward: blade, along: up, degrees: [0, 60]}
  oar-wooden: {colour: oar+blade, is: [wood, dark-brown], share: 0.4}
  oar-not-embedded: {clear: [oar+blade, frame+boathouse]}
