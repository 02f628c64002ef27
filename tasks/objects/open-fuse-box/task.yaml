task: open-fuse-box
lane: object
likeness: an open electrical fuse box with rows of switches
flat: true
parts:
  box: {words: [enclosure, cabinet, fusebox], looks: an open metal box, size: 0.45, colour: [grey, silver]}
  door: {words: [lid], looks: a metal door panel, of: box, near: diagram, shape: [sheet], size: 0.42, colour: [grey, silver]}
  breaker: {words: [switch, toggle, lever, rocker, mcb], looks: rows of small switches, size: 0.05, count: [6, 30], colour: [black, white]}
  diagram: {words: [paper, schematic], looks: a sheet of paper with a wiring diagram, shape: [sheet], size: 0.25, colour: [white, ivory], blends: true}
  tag: {looks: a small red tag, size: 0.06, colour: [red]}
  wall: {words: [backboard, plywood], looks: a wall panel, shape: [sheet], size: 0.85}
  other: [tape, hinge, conduit, label, string, cable, latch]
checks:
  rows-of-breakers: {count: breaker, min: 6}
  box-on-wall: {touches: [box, wall]}
  diagram-on-door: {touches: [diagram, door]}
  tag-red: {colour: tag, is: red, share: 0.4}
  door-open: {position: door, beside: box}
  two-flipped: {ask: "Are exactly two switches flipped the other way from the rest?"}
