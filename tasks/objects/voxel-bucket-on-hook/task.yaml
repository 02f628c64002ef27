task: voxel-bucket-on-hook
lane: object
parts:
  bucket: [pail]
  handle: [bail]
  hook: []
  fence: [post, rail]
checks:
  bucket-hangs: {hangs-on: [bucket+handle, hook]}
  hook-on-fence: {touches: [hook, fence]}
  bucket-hollow: {hollow: bucket, is: cavity, from: above}
unchecked: [built of cubes]
