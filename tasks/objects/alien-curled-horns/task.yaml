task: alien-curled-horns
lane: object
likeness: a bust of a purple alien head with two curled horns
parts:
  horn: {looks: a pair of curled horns, shape: [bent], size: 0.35, count: [2, 2], place: top}
  skin: {words: [head, cranium, skull, face, jaw, neck, shoulder, chest, torso, chin, cheek, brow, ear, body], looks: the head and shoulders of a purple alien, size: 0.6, colour: [purple]}
  other: [eye, pedestal, base, plinth, socket, stand, pupil, mouth, collar, armor, armour]
checks:
  two-horns: {count: horn, min: 2, max: 2}
  horns-curl: {curved: horn, degrees: [40, 1080]}
  horns-attached: {touches: [horn, rest]}
  skin-purple: {colour: skin, is: purple}
  horns-curl-forward: {ask: "Do the horns curl towards the front of the head?"}
  horns-not-swept-back: {direction: skin, toward: horn, along: front, degrees: [0, 96], whole: true}
