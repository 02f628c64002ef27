task: playground-slide
lane: object
title: A playground slide
likeness: a playground slide with a yellow chute
parts:
  platform: {words: [deck], looks: a square platform, shape: [sheet], size: 0.25, place: top}
  leg: {words: [post], looks: four upright legs, shape: [rod], size: 0.4, count: [4, 4]}
  chute: {words: [slide, ramp], looks: a yellow slide, size: 0.7, colour: [yellow]}
checks:
  four-legs: {count: leg, min: 4, max: 4}
  chute-descends: {direction: chute, slope: front, degrees: [20, 55]}
  chute-joined: {touches: [chute, platform]}
  chute-in-front: {position: chute, front: platform}
  chute-yellow: {colour: chute, is: yellow}
