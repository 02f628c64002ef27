task: crab-claw-bell
lane: object
likeness: a crab claw holding a small brass bell
parts:
  claw: {words: [pincer, finger, dactyl, palm, crab, jaw, tooth], looks: a crab claw, size: 0.7, colour: [red, orange, copper]}
  bell: {words: [clapper], looks: a brass bell, size: 0.35, colour: [brass]}
  handle: {looks: a small handle, near: bell, size: 0.2}
checks:
  bell-brass: {colour: bell, is: brass}
  bell-hollow: {hollow: bell, is: cavity}
  claw-holds-handle: {touches: [claw, handle]}
  handle-on-bell: {touches: [handle, bell]}
