task: ribbed-nautilus-shell
lane: object
likeness: a spiral nautilus shell with copper ribs
parts:
  shell: {words: [nautilus, whorl], looks: a spiral seashell, size: 0.7}
  rib: {words: [ridge], looks: thin copper rings, shape: [bent], size: 0.25, count: [4, 60], colour: [copper]}
  other: [stand, base, plinth, pedestal, cradle]
checks:
  several-ribs: {count: rib, min: 2}
  ribs-copper: {colour: rib, is: copper}
  ribs-on-shell: {touches: [rib, shell]}
  shell-spiral: {looks: shell+rib, like: a spiral shell, unlike: [a ring, a ball, a cone]}
