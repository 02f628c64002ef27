task: bicycle-bell-on-handlebar
lane: object
parts:
  bell: [dome]
  clamp: [collar, strap]
  handlebar: [bar]
  other: [grip, lever, stem]
checks:
  clamp-round-bar: {through: [handlebar, clamp], any: true}
  bell-mounted: {touches: [bell, handlebar], via: [clamp]}
unchecked: [looks like a bicycle bell]
