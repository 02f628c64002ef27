task: ribbed-nautilus-shell
lane: object
parts:
  shell: [nautilus]
  rib: []
  other: [stand, base]
checks:
  several-ribs: {count: rib, min: 3}
  ribs-copper: {colour: rib, is: copper}
  ribs-on-shell: {touches: [rib, shell]}
unchecked: [the spiral]
