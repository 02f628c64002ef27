task: embroidery-hoop-fabric
lane: object
likeness: a wooden embroidery hoop with fabric and a needle
flat: true
parts:
  hoop: {words: [ring], looks: a wooden ring, shape: [bent], size: 0.6, colour: [wood]}
  fabric: {words: [cloth, linen, muslin, cotton, textile, skirt], looks: a piece of cloth, shape: [sheet], size: 0.65}
  needle: {looks: a sewing needle, shape: [rod], size: 0.2, colour: [silver, grey]}
  thread: {words: [floss, yarn, strand], looks: a loose thread, near: needle, shape: [bent], size: 0.3}
  other: [screw, clamp, stitch, flower, petal, leaf, stem, motif, bolt, nut, stand]
checks:
  hoop-is-ring: {hollow: hoop, is: hole, any: true}
  fabric-in-hoop: {touches: [fabric, hoop], whole: true}
  needle-in-fabric: {touches: [needle, fabric], whole: true}
  needle-threaded: {touches: [needle, thread], whole: true}
  needle-at-edge: {ask: "Is the fabric taut, with the needle stuck near its edge and not in its middle?"}
