task: copper-tortoise
lane: object
likeness: a copper statue of a tortoise
parts:
  shell: {words: [carapace, scute, plastron, dome, belly, body], looks: a tortoise shell, size: 0.6}
  leg: {words: [foot, limb, foreleg, hindleg, flipper], looks: four short legs, size: 0.2, count: [4, 4], place: bottom}
  head: {words: [neck, snout, beak, skull, eye, nostril, mouth], looks: the head and neck of a tortoise, size: 0.25}
  tail: {looks: a short pointed tail, size: 0.1, blends: true}
  other: [toe, toenail, nail, claw, base, plinth]
checks:
  copper-coloured: {colour: all, is: copper}
  cast-in-metal: {material: all, is: metal}
  four-legs: {count: leg, min: 4, max: 4}
  head-attached: {touches: [head, rest], whole: true}
unchecked: [the brushed finish]
