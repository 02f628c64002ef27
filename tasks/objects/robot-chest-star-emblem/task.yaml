task: robot-chest-star-emblem
lane: object
parts:
  chest: [torso, body]
  star: [emblem]
  other: [bezel, border, rim, backing, mount]
checks:
  star-red: {colour: star, is: red, share: 0.4}
  star-fitted: {touches: [star, rest]}
  star-on-front: {position: star, front: chest, by: centre}
unchecked: [the chest is rounded, the star shape]
