task: dragonfly-on-reed
lane: object
likeness: a dragonfly sitting on a reed
parts:
  wing: {words: [forewing, hindwing], looks: four clear insect wings, of: body, shape: [sheet], size: 0.2, count: [2, 4], colour: [clear]}
  tail: {words: [abdomen], looks: a long striped tail, of: body, shape: [rod], size: 0.25}
  eye: {looks: two round eyes, of: body, shape: [ball], size: 0.04, count: [2, 2]}
  body: {words: [thorax, head, leg, dragonfly], looks: a dragonfly, size: 0.4}
  reed: {words: [stem, stalk, culm], looks: a bent green reed, shape: [bent, rod], size: 0.8, colour: [green, wood]}
  other: [vein, leaf, base, pterostigma, blade, frond, grass, mound, mud, water, pond, stigma, pupil, highlight, glint]
checks:
  four-wings: {count: wing, min: 4, max: 4}
  wings-clear: {material: wing, is: clear}
  wings-flat: {direction: wing, normal: up, degrees: [0, 35]}
  tail-striped: {colour: tail, alternates: 4}
  perched: {touches: [body+tail, reed], whole: true}
  reed-bent: {curved: reed, degrees: [20, 720], any: true}
  reed-bows: {direction: reed, axis: up, degrees: [4, 90], any: true}
  two-eyes: {count: eye, min: 2}
  eyes-meet: {touches: eye}
  perched-high: {level: body, in: reed, within: [0.6, 2], whole: true}
