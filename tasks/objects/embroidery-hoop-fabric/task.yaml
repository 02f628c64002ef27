task: embroidery-hoop-fabric
lane: object
parts:
  hoop: [ring]
  fabric: [cloth, linen]
  needle: []
  thread: [floss]
  other: [screw, clamp, stitch, flower]
checks:
  hoop-is-ring: {hollow: hoop, is: hole}
  fabric-in-hoop: {touches: [fabric, hoop]}
  needle-in-fabric: {touches: [needle, fabric]}
  needle-threaded: {touches: [needle, thread]}
unchecked: [the fabric is taut]
