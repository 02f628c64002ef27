task: hand-saw-on-sawhorse
lane: object
likeness: a hand saw lying on a wooden sawhorse
parts:
  saw: {words: [handsaw, blade, tooth, handle], looks: a hand saw, size: 0.5}
  sawhorse: {words: [horse, beam, leg, brace, trestle], looks: a wooden sawhorse, size: 0.8, colour: [wood]}
checks:
  saw-rests: {rests-on: [saw, sawhorse]}
  saw-not-embedded: {clear: [saw, sawhorse]}
  sawhorse-wooden: {colour: sawhorse, is: wood}
