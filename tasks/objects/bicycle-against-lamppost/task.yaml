task: bicycle-against-lamppost
lane: object
parts:
  bicycle: [bike, frame, saddle, handlebar, fork, pedal, crank, fender]
  wheel: [tire, tyre, spoke]
  basket: []
  lamppost: [post, pole, lamp, lantern]
checks:
  bicycle-leans: {leans-on: [bicycle+wheel+basket, lamppost], degrees: [2, 35]}
  two-wheels: {count: wheel, min: 2, max: 2}
  basket-hollow: {hollow: basket, is: cavity, from: above}
  basket-attached: {touches: [basket, rest]}
unchecked: [the basket is at the front, both wheels touch the ground]
