task: robot-chest-star-emblem
lane: object
likeness: a robot's torso with a red star on its chest
parts:
  chest: {words: [torso, body, chestplate, breastplate], looks: a robot's torso, size: 0.65}
  star: {words: [emblem], looks: a red star, shape: [sheet], size: 0.22, colour: [red]}
  other: [bezel, border, rim, backing, mount, outline, socket, recess, ring, star plate, emblem plate]
checks:
  star-red: {colour: star, is: red, share: 0.4}
  star-fitted: {touches: [star, rest]}
  star-on-front: {position: star, front: chest, by: centre}
  chest-rounded: {form: chest, is: rounded}
  star-shaped: {looks: star, like: a star shape, unlike: [a round disc, a square, a heart shape, a hexagon]}
  star-shows: {shows: star, whole: true}
