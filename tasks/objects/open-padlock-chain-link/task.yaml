task: open-padlock-chain-link
lane: object
likeness: an open brass padlock hooked through a chain link
parts:
  body: {words: [padlock, lock], looks: a brass block, size: 0.4, colour: [brass]}
  shackle: {looks: a U-shaped steel bar, near: body, shape: [bent], size: 0.4}
  link: {words: [chain], looks: an oval chain link, shape: [bent], size: 0.4, count: [1, 3]}
  other: [key, keyhole, socket]
checks:
  padlock-brass: {colour: body, is: [brass, yellow]}
  shackle-curved: {curved: shackle, degrees: [120, 300]}
  shackle-in-body: {touches: [shackle, body]}
  shackle-through-link: {through: [shackle, link]}
  link-not-embedded: {clear: [shackle, link]}
  link-steel: {colour: link, is: [grey, silver, black]}
  lock-open: {hollow: shackle+body, is: hole, items: [0, 0], ask: "Is one end of the shackle out of the body of the lock?"}
