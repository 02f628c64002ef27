schema: plumbline.task/1
task: guest-bungalow
lane: house
title: A bungalow with a private suite, a guest room and a study, to a plan of your own
requirements:
  storeys: 1
  floor_area_m2: [90, 130]
  roof: true
  floors: true
  rooms:
    - {kind: hall, opens_to: [outside], or_more: true}
    - {kind: living, min_area_m2: 20, opens_to: [outside], window: true, items: [sofa]}
    - {kind: kitchen, min_area_m2: 9, opens_to: [living], items: [kitchen]}
    - {kind: utility, max_area_m2: 8, opens_to: [kitchen], items: [washing-machine]}
    - {kind: study, min_area_m2: 7, opens_to: [hall], never_opens_to: [kitchen, living], window: true}
    - {kind: bedroom, min_area_m2: 13, opens_to: [bathroom], window: true, items: [double-bed]}
    - {kind: bedroom, min_area_m2: 9, opens_to: [hall], never_opens_to: [bathroom], window: true, items: [bed]}
    - {kind: bathroom, opens_to: [bedroom], never_opens_to: [hall], items: [toilet, shower]}
    - {kind: bathroom, opens_to: [hall], never_opens_to: [bedroom], items: [toilet]}
