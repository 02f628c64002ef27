task: shield-on-rack
lane: object
likeness: a shield hanging on a wooden rack
parts:
  shield: {words: [boss, rim, umbo, emblem, shield board, shield plank], looks: a shield, size: 0.4}
  strap: {words: [guige, sling, belt], looks: a leather strap, near: shield, shape: [bent], size: 0.22, count: [1, 3], colour: [dark-brown, wood, black]}
  rack: {words: [peg, post, beam, crossbar, foot, upright, stand, hook], looks: a wooden rack, size: 0.85, colour: [wood, dark-brown]}
checks:
  shield-hangs: {hangs-on: [shield+strap, rack]}
  strap-on-rack: {touches: [strap, rack], any: true}
  strap-on-shield: {touches: [strap, shield], any: true}
  rack-wooden: {colour: rack, is: [wood, dark-brown]}
