task: charging-plug-on-cable
lane: object
likeness: an electric charging plug hanging on a cable
parts:
  plug: {words: [connector, prong, pin], looks: an electric plug, near: cable, size: 0.25}
  cable: {words: [cord, wire], looks: a cable, shape: [bent], size: 0.6}
  other: [mount, station, stand, wall, robot, relief]
checks:
  plug-hangs: {hangs-on: [plug, cable+other], tied: true}
  plug-on-cable: {touches: [plug, cable], via: [other]}
  cable-connected: {touches: cable}
