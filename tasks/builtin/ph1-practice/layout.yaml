# The PH-1 bungalow, worked out from the figures in MARB's public brief and catalogue (MIT, Sunnyday Technologies).
# It is unofficial: this is not MARB's answer key, and the tolerances are Plumbline's.
# Metres. Points are [x, z]. A yaw of 0 faces +Z, and 90 faces +X.
schema_version: pascal_house_reference.v0.1
unofficial: true
envelope: {centerline_bbox: [0.1, 0.1, 11.9, 7.9], wall_thickness: 0.2, wall_height: 2.6}
tolerances: {wall_match_mm: 100, open_match_m: 0.75, item_match_m: 1.5, envelope_mm: 100}
walls:
  - {id: outer-south, start: [0.1, 0.1], end: [11.9, 0.1]}
  - {id: outer-east, start: [11.9, 0.1], end: [11.9, 7.9]}
  - {id: outer-north, start: [11.9, 7.9], end: [0.1, 7.9]}
  - {id: outer-west, start: [0.1, 7.9], end: [0.1, 0.1]}
  - {id: hallway-west, start: [6.1, 0.1], end: [6.1, 7.9]}
  - {id: hallway-east, start: [8.1, 0.1], end: [8.1, 7.9]}
  - {id: west-split, start: [0.1, 4.7], end: [6.1, 4.7]}
  - {id: bathroom-west, start: [4.1, 4.7], end: [4.1, 7.9]}
  - {id: east-split, start: [8.1, 4.7], end: [11.9, 4.7]}
doors:
  - {id: entrance, wall: outer-south, center: [7.1, 0.1], width: 0.9, height: 2.1, sill: 0}
  - {id: living, wall: hallway-west, center: [6.1, 2.4], width: 0.9, height: 2.1, sill: 0}
  - {id: kitchen, wall: west-split, center: [2.1, 4.7], width: 0.9, height: 2.1, sill: 0}
  - {id: bathroom, wall: hallway-west, center: [6.1, 6.3], width: 0.9, height: 2.1, sill: 0}
  - {id: bedroom-2, wall: hallway-east, center: [8.1, 2.4], width: 0.9, height: 2.1, sill: 0}
  - {id: bedroom-1, wall: hallway-east, center: [8.1, 6.3], width: 0.9, height: 2.1, sill: 0}
windows:
  - {id: living-south, wall: outer-south, center: [3.1, 0.1], width: 1.2, height: 1.2, sill: 0.9}
  - {id: living-west, wall: outer-west, center: [0.1, 2.4], width: 1.2, height: 1.2, sill: 0.9}
  - {id: kitchen-north, wall: outer-north, center: [2.1, 7.9], width: 1.2, height: 1.2, sill: 0.9}
  - {id: kitchen-west, wall: outer-west, center: [0.1, 6.3], width: 1.2, height: 1.2, sill: 0.9}
  - {id: bathroom-north, wall: outer-north, center: [5.1, 7.9], width: 1.2, height: 1.2, sill: 0.9}
  - {id: bedroom-1-north, wall: outer-north, center: [10, 7.9], width: 1.2, height: 1.2, sill: 0.9}
  - {id: bedroom-1-east, wall: outer-east, center: [11.9, 6.3], width: 1.2, height: 1.2, sill: 0.9}
  - {id: bedroom-2-east, wall: outer-east, center: [11.9, 2.4], width: 1.2, height: 1.2, sill: 0.9}
  - {id: bedroom-2-south, wall: outer-south, center: [10, 0.1], width: 1.2, height: 1.2, sill: 0.9}
items:
  - {asset: sofa, center: [0.95, 2.4], yaw_deg: 90, dims: [2.5, 0.8, 1.5]}
  - {asset: coffee-table, center: [2.5, 2.4], yaw_deg: 90, dims: [2, 0.4, 1.5]}
  - {asset: tv-stand, center: [5.75, 2.4], yaw_deg: 270, dims: [2, 0.4, 0.5]}
  - {asset: livingroom-chair, center: [4.2, 1.2], yaw_deg: 0, dims: [1.5, 0.8, 1.5]}
  - {asset: kitchen, center: [1.45, 7.3], yaw_deg: 180, dims: [2.5, 1.1, 1]}
  - {asset: fridge, center: [3.3, 7.3], yaw_deg: 180, dims: [1, 2, 1]}
  - {asset: dining-table, center: [2.1, 5.8], yaw_deg: 0, dims: [2.5, 0.8, 1]}
  - {asset: dining-chair, center: [1.35, 5.05], yaw_deg: 0, dims: [0.5, 1, 0.5]}
  - {asset: dining-chair, center: [2.85, 5.05], yaw_deg: 0, dims: [0.5, 1, 0.5]}
  - {asset: dining-chair, center: [1.35, 6.55], yaw_deg: 180, dims: [0.5, 1, 0.5]}
  - {asset: dining-chair, center: [2.85, 6.55], yaw_deg: 180, dims: [0.5, 1, 0.5]}
  - {asset: shower-square, center: [4.7, 7.3], yaw_deg: 0, dims: [1, 2, 1]}
  - {asset: washing-machine, center: [5.5, 6.3], yaw_deg: 270, dims: [1, 1, 1]}
  - {asset: toilet, center: [4.7, 5.3], yaw_deg: 90, dims: [1, 0.9, 1]}
  - {asset: coat-rack, center: [6.5, 0.6], yaw_deg: 0, dims: [0.5, 1.8, 0.5]}
  - {asset: double-bed, center: [9.8, 6.55], yaw_deg: 180, dims: [2, 0.8, 2.5]}
  - {asset: bedside-table, center: [8.5, 7.55], yaw_deg: 180, dims: [0.5, 0.5, 0.5]}
  - {asset: bedside-table, center: [11.15, 7.55], yaw_deg: 180, dims: [0.5, 0.5, 0.5]}
  - {asset: single-bed, center: [9.2, 1.45], yaw_deg: 0, dims: [1.5, 0.7, 2.5]}
  - {asset: bedside-table, center: [10.3, 0.45], yaw_deg: 0, dims: [0.5, 0.5, 0.5]}
  - {asset: closet, center: [11.3, 3.4], yaw_deg: 270, dims: [2, 2.5, 1]}
  - {asset: dresser, center: [9, 4.1], yaw_deg: 180, dims: [1.5, 0.8, 1]}
orientation:
  yaw_tolerance_deg: 15
  symmetry_mod_deg: {coffee-table: 180, dining-table: 180}
  skip: [coat-rack, shower-square, washing-machine]
bom:
  doors: 6
  windows: 9
  items:
    bedside-table: 3
    closet: 1
    coat-rack: 1
    coffee-table: 1
    dining-chair: 4
    dining-table: 1
    double-bed: 1
    dresser: 1
    fridge: 1
    kitchen: 1
    livingroom-chair: 1
    shower-square: 1
    single-bed: 1
    sofa: 1
    toilet: 1
    tv-stand: 1
    washing-machine: 1
