task: playground-slide
lane: object
title: A playground slide
parts:
  platform: [deck]
  leg: [post]
  chute: [slide, ramp]
checks:
  four-legs: {count: leg, min: 4, max: 4}
  chute-descends: {direction: chute, slope: front, degrees: [20, 55]}
  chute-joined: {touches: [chute, platform]}
  chute-in-front: {position: chute, front: platform}
  chute-yellow: {colour: chute, is: yellow}
