task: sword-against-shield
lane: object
parts:
  sword: [longsword, blade, hilt, crossguard, pommel]
  shield: [boss]
  other: [stand, prop]
checks:
  sword-leans: {leans-on: [sword, shield]}
  sword-in-front: {position: sword, front: shield, by: centre}
  shield-round: {size: shield, ratio: [L, M], within: [1, 1.15]}
  sword-not-embedded: {clear: [sword, shield]}
