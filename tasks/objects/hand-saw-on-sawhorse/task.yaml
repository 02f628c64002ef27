task: hand-saw-on-sawhorse
lane: object
likeness: a hand saw lying on a wooden sawhorse
parts:
  saw: {words: [handsaw, blade, tooth, teeth, handle, tote], looks: a hand saw, size: 0.5}
  sawhorse: {words: [horse, beam, leg, brace, trestle, rail, gusset, stretcher], looks: a wooden sawhorse, size: 0.8, colour: [wood]}
  other: [sawdust, shaving, ground, floor]
checks:
  saw-rests: {rests-on: [saw, sawhorse], whole: true}
  saw-on-top: {level: saw, in: sawhorse, within: [0.8, 1.5], whole: true}
  saw-not-embedded: {clear: [saw, sawhorse]}
  sawhorse-wooden: {colour: sawhorse, is: [wood, dark-brown, brass, copper, ivory]}
