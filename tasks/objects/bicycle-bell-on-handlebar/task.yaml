task: bicycle-bell-on-handlebar
lane: object
likeness: a bicycle bell on a handlebar
parts:
  bell: {words: [dome, gong], looks: a round bicycle bell, near: clamp, size: 0.2}
  clamp: {words: [collar, strap, band, bracket, mount], looks: a ring clamp, near: handlebar, size: 0.08}
  handlebar: {words: [bar], looks: a bicycle handlebar, shape: [rod, bent], size: 0.9}
  other: [grip, lever, stem, trigger, striker, stem clamp, stem collar, grip collar, bar end]
checks:
  clamp-round-bar: {through: [handlebar, clamp+bell], any: true}
  bell-mounted: {touches: [bell, handlebar], via: [clamp, other], whole: true}
