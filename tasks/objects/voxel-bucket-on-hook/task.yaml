task: voxel-bucket-on-hook
lane: object
likeness: a blocky Minecraft bucket hanging from a fence
parts:
  bucket: {words: [pail], looks: a blocky grey bucket, size: 0.3, colour: [grey, silver]}
  handle: {words: [bail], looks: a thin blocky handle, of: bucket, shape: [bent], size: 0.2, place: top}
  hook: {words: [peg, bracket], looks: a small blocky hook, near: handle, size: 0.14}
  fence: {words: [post, rail, picket], looks: a wooden fence, size: 0.8, colour: [wood, dark-brown]}
  other: [water, lava, milk, grass, dirt, ground]
checks:
  bucket-hangs: {hangs-on: [bucket+handle, hook]}
  hook-on-fence: {touches: [hook, fence], whole: true}
  bucket-hollow: {hollow: bucket, is: cavity, from: above}
  built-of-cubes: {form: all, is: blocky}
