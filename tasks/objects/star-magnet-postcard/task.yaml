task: star-magnet-postcard
lane: object
likeness: a fridge with a postcard held by a star magnet
flat: true
parts:
  magnet: {words: [star], looks: a star, near: postcard, size: 0.06}
  postcard: {words: [card, photo, picture], looks: a postcard, shape: [sheet], size: 0.14}
  fridge: {words: [refrigerator, door, freezer, cabinet], looks: a fridge, size: 0.85}
  other: [handle, stamp]
checks:
  magnet-on-postcard: {touches: [magnet, postcard], any: true}
  postcard-on-fridge: {touches: [postcard, fridge], whole: true}
  postcard-upright: {direction: postcard, normal: up, degrees: [75, 90]}
  star-shaped: {looks: magnet, like: a star shape, unlike: [a round disc, a square, a heart shape, a hexagon]}
  magnet-shows: {shows: magnet, any: true}
  postcard-shows: {shows: postcard, share: 0.5, whole: true}
