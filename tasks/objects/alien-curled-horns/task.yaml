task: alien-curled-horns
lane: object
parts:
  horn: []
  skin: [head, cranium, skull, face, jaw, neck, shoulder, chest, torso]
  other: [eye, pedestal, base, plinth, socket]
checks:
  two-horns: {count: horn, min: 2, max: 2}
  horns-curl: {curved: horn, degrees: [60, 1080]}
  horns-attached: {touches: [horn, rest]}
  skin-purple: {colour: skin, is: purple}
unchecked: [looks like an alien, the horns curl towards the front]
