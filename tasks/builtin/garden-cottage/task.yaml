schema: plumbline.task/1
task: garden-cottage
lane: house
title: A one-bedroom cottage, to a plan of your own
requirements:
  storeys: 1
  floor_area_m2: [40, 60]
  roof: true
  floors: true
  rooms:
    - {kind: living, min_area_m2: 14, opens_to: [outside], window: true, items: [sofa]}
    - {kind: kitchen, min_area_m2: 6, opens_to: [living], window: true, items: [kitchen]}
    - {kind: bedroom, min_area_m2: 11, window: true, items: [double-bed]}
    - {kind: bathroom, min_area_m2: 4, max_area_m2: 9, next_to: [bedroom], items: [toilet, shower]}
