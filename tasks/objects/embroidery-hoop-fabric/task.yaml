task: embroidery-hoop-fabric
lane: object
likeness: a wooden embroidery hoop with fabric and a needle
flat: true
parts:
  hoop: {words: [ring], looks: a wooden ring, shape: [bent], size: 0.6, colour: [wood]}
  fabric: {words: [cloth, linen], looks: a piece of cloth, shape: [sheet], size: 0.65}
  needle: {looks: a sewing needle, shape: [rod], size: 0.2, colour: [silver, grey]}
  thread: {words: [floss], looks: a loose thread, near: needle, shape: [bent], size: 0.3}
  other: [screw, clamp, stitch, flower]
checks:
  hoop-is-ring: {hollow: hoop, is: hole}
  fabric-in-hoop: {touches: [fabric, hoop]}
  needle-in-fabric: {touches: [needle, fabric]}
  needle-threaded: {touches: [needle, thread]}
unchecked: [the fabric is taut]
