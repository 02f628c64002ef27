task: fire-bucket-on-hook
lane: object
parts:
  bucket: [pail]
  handle: [bail, bucket handle]
  hook: []
  engine: [truck, cab, chassis, wheel, ladder, door handle]
checks:
  bucket-hangs: {hangs-on: [bucket+handle, hook]}
  hook-through-handle: {through: [hook, handle]}
  bucket-hollow: {hollow: bucket, is: cavity, from: above}
  hook-mounted: {touches: [hook, rest]}
unchecked: [looks like a toy fire engine]
