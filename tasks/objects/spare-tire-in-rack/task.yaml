task: spare-tire-in-rack
lane: object
parts:
  tire: [tyre, wheel, tread, hub, spoke]
  rack: [cradle, upright]
checks:
  tire-stands: {direction: tire, normal: up, degrees: [70, 90]}
  tire-in-rack: {inside: [tire, rack], share: 0.3}
  tire-supported: {touches: [tire, rack]}
  tire-not-embedded: {clear: [tire, rack]}
unchecked: [the U shape]
