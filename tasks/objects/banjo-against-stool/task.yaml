task: banjo-against-stool
lane: object
likeness: a banjo leaning on a wooden stool
parts:
  banjo: {words: [neck, headstock, peghead, fingerboard, fretboard, bridge, tailpiece, heel, armrest, fret marker, fret dot], looks: a banjo, size: 0.7}
  stool: {words: [seat, leg, rung, stretcher, footrest], looks: a wooden stool, size: 0.5, colour: [wood, dark-brown]}
  string: {looks: long thin strings, of: banjo, shape: [rod], size: 0.5, count: [4, 6]}
  fret: {looks: a row of short metal bars, of: banjo, shape: [rod], size: 0.04, count: [10, 24], colour: [silver, grey, brass]}
  bracket: {words: [tension hook, lug, hook, shoe, tension rod, tension nut, bracket nut], looks: a ring of small metal pins, of: banjo, near: drum, size: 0.05, count: [8, 30], colour: [silver, grey, brass]}
  peg: {words: [tuner, tuning key, tuning machine, knob, button], looks: small tuning pegs, of: banjo, size: 0.025, count: [4, 6], place: top}
  drum: {words: [pot, drumhead, drum head, rim, hoop, tension ring, resonator, membrane], looks: a round drum, of: banjo, size: 0.25, count: [1, 3]}
checks:
  banjo-leans: {leans-on: [banjo+drum+string+fret+bracket+peg, stool], whole: true}
  five-strings: {count: string, min: 5, max: 5}
  has-frets: {count: fret, min: 3}
  has-brackets: {count: bracket, min: 4}
  has-pegs: {count: peg, min: 2}
  stool-wooden: {colour: stool, is: [wood, dark-brown]}
  drum-round: {form: drum+banjo, is: round, any: true}
  brackets-round-rim: {around: [bracket, drum]}
  banjo-not-embedded: {clear: [banjo+drum, stool]}
