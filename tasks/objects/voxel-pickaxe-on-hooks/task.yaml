task: voxel-pickaxe-on-hooks
lane: object
likeness: a blocky Minecraft pickaxe hanging on a wall
flat: true
parts:
  pickaxe: {words: [pick, handle, head, tool, haft, shaft, stick, blade], looks: a Minecraft pickaxe, size: 0.6}
  hook: {words: [peg, bracket], looks: two small hooks, near: wall, size: 0.1, count: [1, 2]}
  wall: {words: [backboard, plaque, plank, brick, board, panel], looks: a wall, shape: [sheet], size: 0.85}
checks:
  two-hooks: {count: hook, min: 2, max: 2}
  pickaxe-rests-across: {rests-on: [pickaxe, hook], whole: true}
  hooks-on-wall: {touches: [hook, wall]}
  pickaxe-not-embedded: {clear: [pickaxe, hook]}
  built-of-cubes: {form: pickaxe, is: blocky}
  both-hooks-used: {touches: [hook, pickaxe]}
