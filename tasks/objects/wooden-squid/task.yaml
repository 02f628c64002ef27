task: wooden-squid
lane: object
likeness: a dark wooden carving of a squid
parts:
  mantle: {words: [body, head], looks: the long pointed body of a squid, size: 0.5}
  arm: {words: [tentacle, limb, club], looks: curling tentacles, shape: [bent, rod], size: 0.4, count: [8, 10]}
  other: [fin, eye, sucker, base, stand, pupil, siphon, plinth, pedestal]
checks:
  dark-wood: {colour: mantle+arm, is: [dark-brown, wood, black]}
  many-arms: {count: arm, min: 6}
  arms-attached: {touches: [arm, rest]}
unchecked: [looks carved]
