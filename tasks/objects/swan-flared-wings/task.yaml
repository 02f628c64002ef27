task: swan-flared-wings
lane: object
parts:
  neck: []
  wing: [feather, primary, secondary, covert]
  tail: [tail feather]
  foot: [web, toe, leg]
  water: [pond, disc]
  body: []
  other: [head, beak, ripple]
checks:
  neck-s-curved: {curved: neck, degrees: [60, 540], bends: 2}
  wings-attached: {touches: [wing, body]}
  layered-feathers: {count: wing, min: 2}
  feet-touch-water: {touches: [foot, water]}
unchecked: [the wings are flared, the tail is fanned, the feet are webbed]
