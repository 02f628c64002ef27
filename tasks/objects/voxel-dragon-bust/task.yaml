task: voxel-dragon-bust
lane: object
parts:
  neck: []
  head: [skull, snout, jaw]
  other: [horn, eye, spike, base, pedestal, chest]
checks:
  neck-curved: {curved: neck, degrees: [25, 400]}
  head-on-neck: {touches: [head, neck]}
  head-on-top: {position: head, above: neck, by: centre}
unchecked: [built of cubes, looks like a dragon]
