task: guitar-capo
lane: object
likeness: an electric guitar on a stand
parts:
  guitar: {words: [body, headstock, pickup, bridge, pickguard], looks: an electric guitar, size: 0.85}
  neck: {words: [fretboard, fingerboard, fret, nut], looks: a long guitar fretboard, of: guitar, shape: [rod], size: 0.45}
  string: {looks: long thin strings, of: guitar, shape: [rod], size: 0.55, count: [4, 6]}
  capo: {words: [clamp], looks: a small clamp, near: string, size: 0.08}
  stand: {words: [tripod, leg, cradle, yoke], looks: a tripod guitar stand, size: 0.5, colour: [black, grey], place: bottom}
checks:
  capo-on-neck: {touches: [capo, neck+string], whole: true}
  guitar-on-stand: {touches: [guitar+neck, stand], whole: true}
  has-strings: {count: string, min: 4, max: 12}
  capo-high-on-neck: {level: capo, in: string, within: [0.68, 0.98], whole: true}
  capo-at-second-fret: {ask: "Is the capo at the second fret?"}
