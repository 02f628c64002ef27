task: s-hook-on-rail
lane: object
title: An S-hook on a rail
parts:
  hook: []
  rail: [bar]
  post: []
checks:
  hook-s-shaped: {curved: hook, degrees: [240, 600], bends: 2}
  hook-hangs: {hangs-on: [hook, rail]}
  hook-steel: {material: hook, is: metal}
  rail-level: {direction: rail, axis: up, degrees: [87, 90]}
  two-posts: {count: post, min: 2, max: 2}
