task: s-hook-on-rail
lane: object
title: An S-hook on a rail
likeness: an S-shaped hook hanging on a rail between two posts
flat: true
parts:
  hook: {looks: an S-shaped hook, shape: [bent], size: 0.25}
  rail: {words: [bar, crossbar, rod], looks: a horizontal rail, shape: [rod], size: 0.7, place: top}
  post: {words: [upright, pillar, column], looks: two posts, shape: [rod], size: 0.6, count: [2, 2]}
checks:
  hook-s-shaped: {curved: hook, degrees: [240, 600], bends: 2}
  hook-hangs: {hangs-on: [hook, rail]}
  hook-steel: {colour: hook, is: [grey, silver, black]}
  rail-level: {direction: rail, axis: up, degrees: [87, 90]}
  two-posts: {count: post, min: 2, max: 2}
  hook-not-embedded: {clear: [hook, rail]}
