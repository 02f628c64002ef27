task: sword-against-shield
lane: object
likeness: a sword leaning on a round shield
parts:
  sword: {words: [longsword, blade, hilt, crossguard, pommel, guard, quillon, fuller], looks: a sword, shape: [rod], size: 0.75}
  shield: {words: [boss, umbo, rim], looks: a round shield, shape: [sheet], size: 0.5}
  other: [stand, prop]
checks:
  sword-leans: {leans-on: [sword, shield]}
  sword-in-front: {position: sword, front: shield, by: centre}
  shield-round: {size: shield, ratio: [L, M], within: [1, 1.15]}
  sword-not-embedded: {clear: [sword, shield]}
  shield-circular: {form: shield, is: round}
