task: voxel-pickaxe-on-hooks
lane: object
parts:
  pickaxe: [pick, handle, head]
  hook: []
  wall: [backboard, plaque]
checks:
  two-hooks: {count: hook, min: 2, max: 2}
  pickaxe-rests-across: {rests-on: [pickaxe, hook], across: true}
  hooks-on-wall: {touches: [hook, wall]}
  pickaxe-not-embedded: {clear: [pickaxe, hook]}
unchecked: [built of cubes]
