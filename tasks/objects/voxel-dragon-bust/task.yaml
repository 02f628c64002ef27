task: voxel-dragon-bust
lane: object
likeness: the head and neck of a blocky Minecraft dragon
parts:
  neck: {looks: a curved stack of blocks, size: 0.5}
  head: {words: [skull, snout, jaw], looks: a blocky dragon's head, size: 0.45, place: top}
  other: {words: [horn, eye, spike, base, pedestal, chest], looks: a flat pedestal, size: 0.4, place: bottom}
checks:
  neck-curved: {curved: neck, degrees: [25, 400]}
  head-on-neck: {touches: [head, neck]}
  head-on-top: {position: head, above: neck, by: centre}
  built-of-cubes: {form: all, is: blocky}
