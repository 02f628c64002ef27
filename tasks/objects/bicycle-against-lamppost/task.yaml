task: bicycle-against-lamppost
lane: object
likeness: a bicycle with a basket next to a street lamp
parts:
  bicycle: {words: [bike, frame, saddle, handlebar, fork, pedal, crank, fender], looks: a bicycle, size: 0.45}
  wheel: {words: [tire, tyre, spoke], looks: two bicycle wheels, of: bicycle, size: 0.18, count: [2, 2], place: bottom}
  basket: {looks: a basket, of: bicycle, size: 0.1}
  lamppost: {words: [post, pole, lamp, lantern], looks: a street lamp, shape: [rod], size: 0.85}
checks:
  bicycle-leans: {leans-on: [bicycle+wheel+basket, lamppost], degrees: [2, 35]}
  two-wheels: {count: wheel, min: 2, max: 2}
  basket-hollow: {hollow: basket, is: cavity, from: above}
  basket-attached: {touches: [basket, rest]}
  basket-at-one-end: {direction: basket, toward: bicycle, along: down, degrees: [35, 100]}
  wheels-on-ground: {level: wheel, in: bicycle+basket, at: bottom, within: [-1, 0.03]}
