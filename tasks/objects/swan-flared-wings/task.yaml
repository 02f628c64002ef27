task: swan-flared-wings
lane: object
likeness: a white swan with spread wings on water
parts:
  neck: {looks: a curved white neck, shape: [bent], size: 0.35, colour: [white]}
  wing: {words: [feather, primary, secondary, covert], looks: a pair of feathered wings, size: 0.4, count: [2, 2], colour: [white]}
  tail: {words: [tail feather], looks: a fan of tail feathers, size: 0.14, count: [1, 11], near: body, colour: [white]}
  foot: {words: [web, toe, leg], looks: two webbed feet, size: 0.12, count: [2, 2], colour: [black, orange, grey], place: bottom}
  water: {words: [pond, disc], looks: a disc of blue water, shape: [sheet], size: 0.65, colour: [blue, teal, clear], place: bottom}
  body: {words: [torso, breast], looks: a white oval body, size: 0.35, colour: [white]}
  other: [head, beak, ripple, bill, eye, splash]
checks:
  neck-s-curved: {curved: neck, degrees: [60, 540], bends: 2}
  wings-attached: {touches: [wing, body]}
  layered-feathers: {count: wing, min: 2}
  feet-touch-water: {touches: [foot, water], any: true}
  wings-flared: {size: [wing, body], ratio: [M, M], within: [0.6, 20], any: true}
  has-tail: {touches: [tail, body], whole: true}
  tail-and-feet: {ask: "Are the tail feathers fanned out, and the feet webbed?"}
