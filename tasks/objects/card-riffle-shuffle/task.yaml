task: card-riffle-shuffle
lane: object
parts:
  card: [deck, half, packet]
  other: [table, felt, pip]
checks:
  many-cards: {count: card, min: 12}
  cards-together: {touches: [all]}
unchecked: [the corners interleave, the cards arch]
