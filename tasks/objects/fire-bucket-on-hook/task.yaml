task: fire-bucket-on-hook
lane: object
likeness: a toy fire engine with a bucket hanging on its side
parts:
  bucket: {words: [pail], looks: a bucket, size: 0.2}
  handle: {words: [bail, bucket handle], looks: a thin curved handle, of: bucket, shape: [bent], size: 0.14, place: top}
  hook: {words: [peg, hanger], looks: a hook, near: handle, shape: [bent], size: 0.08}
  engine: {words: [truck, cab, chassis, wheel, ladder, door handle, firetruck, vehicle, cabin, tyre, tire, bumper, windshield, hose, locker, grab handle], looks: a fire engine, size: 0.85, colour: [red]}
checks:
  bucket-hangs: {hangs-on: [bucket+handle, hook], any: true}
  hook-through-handle: {through: [hook, handle], any: true}
  bucket-hollow: {hollow: bucket, is: cavity, from: above, any: true}
  hook-mounted: {touches: [hook, rest], whole: true}
  bucket-not-embedded: {clear: [bucket, engine]}
