task: open-padlock-chain-link
lane: object
parts:
  body: [padlock, lock]
  shackle: []
  link: [chain]
checks:
  padlock-brass: {colour: body, is: brass}
  shackle-curved: {curved: shackle, degrees: [120, 300]}
  shackle-in-body: {touches: [shackle, body]}
  shackle-through-link: {through: [shackle, link]}
  link-not-embedded: {clear: [shackle, link]}
  link-steel: {material: link, is: metal}
unchecked: [the lock is open]
