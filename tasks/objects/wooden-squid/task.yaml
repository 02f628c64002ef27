task: wooden-squid
lane: object
parts:
  mantle: [body, head]
  arm: [tentacle]
  other: [fin, eye, sucker, base, stand]
checks:
  dark-wood: {colour: all, is: [dark-brown, wood]}
  many-arms: {count: arm, min: 6}
  arms-attached: {touches: [arm, rest]}
unchecked: [looks like a squid, looks carved]
