task: playground-slide
lane: object
title: A playground slide
likeness: a playground slide with a yellow chute
parts:
  platform: {words: [deck], looks: a square platform, shape: [sheet], size: 0.25, place: top}
  leg: {words: [post, pillar, column], looks: four upright legs, shape: [rod], size: 0.4, count: [4, 4]}
  chute: {words: [slide, ramp], looks: a yellow slide, size: 0.7, colour: [yellow]}
  other: [ladder, rung, step, railing, handrail, guardrail, brace, roof, ladder leg, ladder post, chute leg, slide leg]
checks:
  four-legs: {level: leg, in: all, at: bottom, within: [-1, 0.15], items: [4, 4]}
  chute-descends: {direction: chute, slope: front, degrees: [15, 60]}
  chute-joined: {touches: [chute, platform]}
  chute-in-front: {position: chute, front: platform}
  chute-yellow: {colour: chute, is: yellow, share: 0.4}
  chute-meets-ground: {level: chute, in: all, at: bottom, within: [-1, 0.07], whole: true}
