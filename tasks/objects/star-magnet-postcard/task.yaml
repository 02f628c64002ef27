task: star-magnet-postcard
lane: object
parts:
  magnet: [star]
  postcard: [card]
  fridge: [refrigerator, door]
  other: [handle, stamp]
checks:
  magnet-on-postcard: {touches: [magnet, postcard]}
  postcard-on-fridge: {touches: [postcard, fridge]}
  postcard-upright: {direction: postcard, normal: up, degrees: [75, 90]}
unchecked: [the star shape]
