task: crab-claw-bell
lane: object
likeness: a crab claw holding a small brass bell
parts:
  claw: {words: [pincer, finger, dactyl, palm, crab, jaw, tooth, pollex, propodus, chela, carpus, merus, wrist, arm, knuckle], looks: a crab claw, size: 0.7, colour: [red, orange, copper]}
  bell: {words: [clapper], looks: a brass bell, size: 0.35, colour: [brass]}
  handle: {words: [stem, grip, knob, finial, loop, shaft], looks: a small handle, near: bell, size: 0.2, place: top, blends: true}
  other: [base, rock, sand, stand]
checks:
  bell-brass: {colour: bell, is: [brass, yellow]}
  bell-hollow: {hollow: bell, is: cavity, any: true}
  claw-holds-handle: {touches: [claw, handle], whole: true}
  handle-on-bell: {touches: [handle, bell], whole: true}
