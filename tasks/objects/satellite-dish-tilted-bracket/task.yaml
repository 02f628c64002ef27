task: satellite-dish-tilted-bracket
lane: object
parts:
  dish: [reflector]
  bracket: [mount, yoke, pivot, hinge]
  other: [feed, lnb, arm, strut, mast, pole, base, cable]
checks:
  dish-concave: {hollow: dish, is: cavity}
  dish-tilted: {direction: dish, normal: up, degrees: [10, 85]}
  dish-on-bracket: {touches: [dish, bracket], via: [other]}
