# The answer key of corner-house. brief.md gives the same facts in words.
# Metres. Points are [x, z]. A yaw of 0 faces +Z, and 90 faces +X.
schema_version: pascal_house_reference.v0.1
envelope: {centerline_bbox: [0, 0, 9, 7], wall_thickness: 0.2, wall_height: 2.75}
tolerances: {wall_match_mm: 100, open_match_m: 0.75, item_match_m: 1.5, envelope_mm: 100}
walls:
  - {id: south, start: [0, 0], end: [7.5, 0]}
  - {id: splay, start: [7.5, 0], end: [9, 1.5]}
  - {id: east, start: [9, 1.5], end: [9, 7]}
  - {id: north, start: [9, 7], end: [0, 7]}
  - {id: west-north, start: [0, 7], end: [0, 4.5]}
  - {id: bay, start: [0, 4.5], end: [0, 1.5], curve_offset: 0.8}
  - {id: west-south, start: [0, 1.5], end: [0, 0]}
  - {id: hall-west, start: [4, 0], end: [4, 7], thickness: 0.12}
  - {id: hall-east, start: [6.2, 0], end: [6.2, 7], thickness: 0.12}
  - {id: utility, start: [6.2, 5], end: [9, 5], thickness: 0.12}
  - {id: upper-south, start: [0, 0], end: [7.5, 0], elevation: 2.8}
  - {id: upper-splay, start: [7.5, 0], end: [9, 1.5], elevation: 2.8}
  - {id: upper-east, start: [9, 1.5], end: [9, 7], elevation: 2.8}
  - {id: upper-north, start: [9, 7], end: [0, 7], elevation: 2.8}
  - {id: upper-west, start: [0, 7], end: [0, 0], elevation: 2.8}
  - {id: landing-west, start: [4, 0], end: [4, 7], thickness: 0.12, elevation: 2.8}
  - {id: landing-east, start: [6.2, 0], end: [6.2, 7], thickness: 0.12, elevation: 2.8}
  - {id: bathroom, start: [6.2, 4.5], end: [9, 4.5], thickness: 0.12, elevation: 2.8}
doors:
  - {id: entrance, wall: south, center: [5.1, 0], width: 0.9, height: 2.1, sill: 0}
  - {id: living, wall: hall-west, center: [4, 1.2], width: 0.9, height: 2.1, sill: 0}
  - {id: kitchen, wall: hall-east, center: [6.2, 1.2], width: 0.9, height: 2.1, sill: 0}
  - {id: utility, wall: utility, center: [6.9, 5], width: 0.9, height: 2.1, sill: 0}
  - {id: main-bedroom, wall: landing-west, center: [4, 6.35], width: 0.9, height: 2.1, sill: 0}
  - {id: small-bedroom, wall: landing-east, center: [6.2, 1.2], width: 0.9, height: 2.1, sill: 0}
  - {id: bathroom, wall: landing-east, center: [6.2, 6.35], width: 0.9, height: 2.1, sill: 0}
windows:
  - {id: living-south, wall: south, center: [2, 0], width: 1.2, height: 1.2, sill: 0.9}
  - {id: living-north, wall: north, center: [2, 7], width: 1.2, height: 1.2, sill: 0.9}
  - {id: kitchen-splay, wall: splay, center: [8.25, 0.75], width: 1.2, height: 1.2, sill: 0.9}
  - {id: hall-north, wall: north, center: [5.1, 7], width: 1.2, height: 1.2, sill: 0.9}
  - {id: main-bedroom-west, wall: upper-west, center: [0, 3], width: 1.2, height: 1.2, sill: 0.9}
  - {id: main-bedroom-north, wall: upper-north, center: [2, 7], width: 1.2, height: 1.2, sill: 0.9}
  - {id: landing-south, wall: upper-south, center: [5.1, 0], width: 1.2, height: 1.2, sill: 0.9}
  - {id: small-bedroom-splay, wall: upper-splay, center: [8.25, 0.75], width: 1.2, height: 1.2, sill: 0.9}
  - {id: bathroom-east, wall: upper-east, center: [9, 5.3], width: 1.2, height: 1.2, sill: 0.9}
items:
  - {asset: sofa, center: [2, 6.15], yaw_deg: 180, dims: [2.5, 0.8, 1.5]}
  - {asset: coffee-table, center: [2, 4.3], yaw_deg: 0, dims: [2, 0.4, 1.5]}
  - {asset: livingroom-chair, center: [1, 2.2], yaw_deg: 45, dims: [1.5, 0.8, 1.5]}
  - {asset: tv-stand, center: [1.8, 0.35], yaw_deg: 0, dims: [2, 0.4, 0.5]}
  - {asset: coat-rack, center: [5.85, 3], yaw_deg: 0, dims: [0.5, 1.8, 0.5]}
  - {asset: kitchen, center: [8.4, 3.6], yaw_deg: 270, dims: [2.5, 1.1, 1]}
  - {asset: fridge, center: [6.76, 2.8], yaw_deg: 90, dims: [1, 2, 1]}
  - {asset: washing-machine, center: [8.4, 6.4], yaw_deg: 180, dims: [1, 1, 1]}
  - {asset: double-bed, center: [2, 1.35], yaw_deg: 0, dims: [2, 0.8, 2.5], elevation: 2.8}
  - {asset: bedside-table, center: [0.65, 0.35], yaw_deg: 0, dims: [0.5, 0.5, 0.5], elevation: 2.8}
  - {asset: bedside-table, center: [3.35, 0.35], yaw_deg: 0, dims: [0.5, 0.5, 0.5], elevation: 2.8}
  - {asset: closet, center: [0.6, 5], yaw_deg: 90, dims: [2, 2.5, 1], elevation: 2.8}
  - {asset: dresser, center: [3.44, 4], yaw_deg: 270, dims: [1.5, 0.8, 1], elevation: 2.8}
  - {asset: single-bed, center: [8.15, 3.19], yaw_deg: 180, dims: [1.5, 0.7, 2.5], elevation: 2.8}
  - {asset: toilet, center: [8.4, 5.1], yaw_deg: 270, dims: [1, 0.9, 1], elevation: 2.8}
  - {asset: shower-square, center: [8.4, 6.4], yaw_deg: 0, dims: [1, 2, 1], elevation: 2.8}
stairs:
  - {id: main, start: [4.6, 2.2], end: [4.6, 5.8], width: 1, rise: 2.8}
orientation:
  yaw_tolerance_deg: 15
  symmetry_mod_deg: {coffee-table: 180}
  skip: [coat-rack, shower-square]
bom:
  doors: 7
  windows: 9
  items:
    bedside-table: 2
    closet: 1
    coat-rack: 1
    coffee-table: 1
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
