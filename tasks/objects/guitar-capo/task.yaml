task: guitar-capo
lane: object
parts:
  guitar: [body, headstock, pickup, bridge, pickguard]
  neck: [fretboard, fingerboard, fret, nut]
  string: []
  capo: []
  stand: []
checks:
  capo-on-neck: {touches: [capo, neck+string]}
  guitar-on-stand: {touches: [guitar+neck, stand]}
  has-strings: {count: string, min: 4, max: 12}
unchecked: [the capo is at the second fret]
