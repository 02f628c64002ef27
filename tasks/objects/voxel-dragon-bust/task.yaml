task: voxel-dragon-bust
lane: object
likeness: the head and neck of a blocky Minecraft dragon
parts:
  neck: {words: [vertebra], looks: a curved stack of blocks, size: 0.45, near: head}
  head: {words: [skull, snout, jaw, muzzle, cranium, brow], looks: a blocky dragon's head, size: 0.45, place: top}
  chest: {words: [shoulder, torso], looks: a wide block, size: 0.3, place: bottom, blends: true}
  other: {words: [horn, eye, spike, base, pedestal, plinth, spine, tooth, nostril, wing], looks: a flat pedestal, size: 0.4, place: bottom}
checks:
  neck-curved: {curved: neck, degrees: [25, 400]}
  head-on-neck: {touches: [head, neck], via: [rest], whole: true}
  head-on-top: {position: head, above: neck, by: centre, whole: true}
  built-of-cubes: {form: all, is: blocky}
