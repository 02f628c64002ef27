task: crab-claw-bell
lane: object
parts:
  claw: [pincer, finger, dactyl, palm, crab, jaw, tooth]
  bell: [clapper]
  handle: []
checks:
  bell-brass: {colour: bell, is: brass}
  bell-hollow: {hollow: bell, is: cavity}
  claw-holds-handle: {touches: [claw, handle]}
  handle-on-bell: {touches: [handle, bell]}
unchecked: [looks like a crab's claw]
