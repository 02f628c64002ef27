task: shield-on-rack
lane: object
parts:
  shield: [boss]
  strap: [guige]
  rack: [peg, post, beam, crossbar, foot]
checks:
  shield-hangs: {hangs-on: [shield+strap, rack]}
  strap-on-rack: {touches: [strap, rack], any: true}
  strap-on-shield: {touches: [strap, shield]}
  rack-wooden: {colour: rack, is: [wood, dark-brown]}
