task: star-magnet-postcard
lane: object
likeness: a fridge with a postcard held by a star magnet
flat: true
parts:
  magnet: {words: [star], looks: a star, near: postcard, size: 0.06}
  postcard: {words: [card], looks: a postcard, shape: [sheet], size: 0.14}
  fridge: {words: [refrigerator, door], looks: a fridge, size: 0.85}
  other: [handle, stamp]
checks:
  magnet-on-postcard: {touches: [magnet, postcard]}
  postcard-on-fridge: {touches: [postcard, fridge]}
  postcard-upright: {direction: postcard, normal: up, degrees: [75, 90]}
  star-shaped: {looks: magnet, like: a star shape, unlike: [a round disc, a square, a heart shape, a hexagon]}
