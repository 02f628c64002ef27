task: satellite-dish-tilted-bracket
lane: object
likeness: a satellite dish on a mount
parts:
  dish: {words: [reflector, bowl, parabola], looks: a round shallow dish, size: 0.6}
  bracket: {words: [mount, yoke, pivot, hinge, clamp, tilt arm, mount arm, bracket arm, bracket plate], looks: a metal bracket, near: dish, size: 0.25}
  mast: {words: [pole, post, base], looks: a pole on a base, size: 0.45, place: bottom}
  other: [feed, lnb, arm, strut, cable, horn, receiver, boom, feed mount, feed bracket, feed pole, feed post]
checks:
  dish-concave: {hollow: dish, is: cavity}
  dish-tilted: {direction: dish, normal: up, degrees: [10, 85]}
  dish-not-pierced: {clear: [dish, bracket+mast]}
  dish-on-bracket: {touches: [dish, bracket], via: [mast, other]}
