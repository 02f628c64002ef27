schema: plumbline.task/1
task: family-house
lane: house
title: A two-storey house with three bedrooms, to a plan of your own
requirements:
  storeys: 2
  floor_area_m2: [110, 160]
  roof: true
  floors: true
  rooms:
    - {kind: hall, storey: 0, opens_to: [outside], or_more: true}
    - {kind: living, storey: 0, min_area_m2: 18, window: true, items: [sofa]}
    - {kind: kitchen, storey: 0, min_area_m2: 10, opens_to: [dining], window: true, items: [kitchen]}
    - {kind: dining, storey: 0, min_area_m2: 8, items: [dining-table]}
    - {kind: bathroom, storey: 0, opens_to: [hall], never_opens_to: [kitchen], items: [toilet]}
    - {kind: bedroom, storey: 1, min_area_m2: 14, opens_to: [hall], window: true, items: [double-bed]}
    - {kind: bedroom, count: 2, storey: 1, min_area_m2: 9, opens_to: [hall], window: true, items: [bed]}
    - {kind: bathroom, storey: 1, min_area_m2: 5, opens_to: [hall], items: [toilet, bathtub]}
