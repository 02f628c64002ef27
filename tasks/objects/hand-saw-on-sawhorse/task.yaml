task: hand-saw-on-sawhorse
lane: object
parts:
  saw: [handsaw, blade, tooth, handle]
  sawhorse: [horse, beam, leg, brace, trestle]
checks:
  saw-rests: {rests-on: [saw, sawhorse]}
  saw-not-embedded: {clear: [saw, sawhorse]}
  sawhorse-wooden: {colour: sawhorse, is: wood}
unchecked: [looks like a hand saw]
