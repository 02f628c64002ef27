task: bicycle-bell-on-handlebar
lane: object
likeness: a bicycle bell on a handlebar
parts:
  bell: {words: [dome], looks: a round bicycle bell, near: clamp, size: 0.2}
  clamp: {words: [collar, strap], looks: a ring clamp, near: handlebar, size: 0.1}
  handlebar: {words: [bar], looks: a bicycle handlebar, shape: [rod, bent], size: 0.9}
  other: [grip, lever, stem]
checks:
  clamp-round-bar: {through: [handlebar, clamp], any: true}
  bell-mounted: {touches: [bell, handlebar], via: [clamp]}
