task: spare-tire-in-rack
lane: object
likeness: a car tyre standing in a metal rack
parts:
  tire: {words: [tyre, wheel, tread, hub, spoke, rim, sidewall, hubcap, lug], looks: a car tyre, size: 0.55, colour: [black]}
  rack: {words: [cradle, upright, stand, frame, post], looks: a U-shaped rack, size: 0.65}
checks:
  tire-stands: {direction: tire, normal: up, degrees: [65, 90]}
  tire-in-rack: {inside: [tire, rack], share: 0.3}
  tire-supported: {touches: [tire, rack]}
  tire-not-embedded: {clear: [tire, rack]}
  rack-u-shaped: {ask: "Is the rack shaped like a U?"}
