task: card-riffle-shuffle
lane: object
likeness: a bent deck of cards
flat: true
parts:
  card: {words: [deck, half, packet, stack, pile], looks: playing cards, shape: [sheet], size: 0.45, count: [16, 60]}
  other: [table, felt, pip]
checks:
  many-cards: {count: card, min: 12}
  cards-together: {touches: [all]}
  corners-interleave: {touches: card}
  cards-arch: {ask: "Do the two halves of the deck bend into an arch, with their corners interleaved?"}
