task: copper-tortoise
lane: object
parts:
  shell: [carapace, scute, plastron]
  leg: [foot, limb]
  head: [neck]
checks:
  copper-coloured: {colour: all, is: copper}
  cast-in-metal: {material: all, is: metal}
  four-legs: {count: leg, min: 4, max: 4}
  head-attached: {touches: [head, rest]}
unchecked: [looks like a tortoise, the brushed finish]
