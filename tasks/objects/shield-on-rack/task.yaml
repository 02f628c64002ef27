task: shield-on-rack
lane: object
likeness: a shield hanging on a wooden rack
parts:
  shield: {words: [boss], looks: a shield, size: 0.4}
  strap: {words: [guige], looks: a leather strap, near: shield, shape: [bent], size: 0.22, count: [1, 3]}
  rack: {words: [peg, post, beam, crossbar, foot], looks: a wooden rack, size: 0.85, colour: [wood, dark-brown]}
checks:
  shield-hangs: {hangs-on: [shield+strap, rack]}
  strap-on-rack: {touches: [strap, rack], any: true}
  strap-on-shield: {touches: [strap, shield]}
  rack-wooden: {colour: rack, is: [wood, dark-brown]}
