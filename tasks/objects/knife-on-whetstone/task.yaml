task: knife-on-whetstone
lane: object
parts:
  blade: [edge, bevel]
  handle: [knife, bolster, rivet, tang]
  whetstone: [stone, grit]
  other: [base, holder]
checks:
  blade-on-stone: {touches: [blade, whetstone]}
  blade-flat: {direction: blade, normal: up, degrees: [0, 20]}
  blade-on-top: {position: blade, above: whetstone, by: centre, over: [x, z]}
  knife-not-embedded: {clear: [blade+handle, whetstone]}
unchecked: [the knife lies at an angle to the stone]
