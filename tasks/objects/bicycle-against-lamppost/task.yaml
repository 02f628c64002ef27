task: bicycle-against-lamppost
lane: object
likeness: a bicycle with a basket next to a street lamp
parts:
  bicycle: {words: [bike, frame, saddle, handlebar, fork, pedal, crank, fender, seat, seat post, mudguard, chainring, rack, head lamp, bike lamp], looks: a bicycle, size: 0.45}
  wheel: {words: [tire, tyre, spoke, hub], looks: two bicycle wheels, of: bicycle, size: 0.18, count: [2, 2], colour: [black, grey, silver], place: bottom}
  basket: {words: [wicker, weave, basket frame, basket post], looks: a wicker basket, of: bicycle, size: 0.11, colour: [wood, dark-brown, brass, grey]}
  lamppost: {words: [post, pole, lamp, lantern, streetlight, lamp frame, lantern frame], looks: a street lamp, shape: [rod], size: 0.85}
  other: [ground, pavement, sidewalk, curb]
checks:
  bicycle-leans: {leans-on: [bicycle+wheel+basket, lamppost], degrees: [2, 35], whole: true}
  two-wheels: {count: wheel, min: 2, max: 2}
  basket-hollow: {hollow: basket, is: cavity, from: above, share: 0.1, any: true}
  basket-attached: {touches: [basket, rest]}
  basket-at-one-end: {direction: basket, toward: bicycle, along: down, degrees: [35, 100], whole: true}
  wheels-on-ground: {level: wheel, in: bicycle+basket, at: bottom, within: [-1, 0.05]}
  basket-in-front: {ask: "Is the basket at the front of the bicycle, by the handlebar?"}
