task: banjo-against-stool
lane: object
parts:
  banjo: [drum, pot, neck, headstock, peghead, fingerboard, fretboard, bridge, tailpiece]
  stool: [seat, leg, rung]
  string: []
  fret: []
  bracket: [tension hook, lug]
  peg: [tuner]
checks:
  banjo-leans: {leans-on: [banjo+string+fret+bracket+peg, stool]}
  five-strings: {count: string, min: 5, max: 5}
  has-frets: {count: fret, min: 8}
  has-brackets: {count: bracket, min: 6}
  has-pegs: {count: peg, min: 4}
  stool-wooden: {colour: stool, is: [wood, dark-brown]}
unchecked: [the drum is round]
