task: charging-plug-on-cable
lane: object
parts:
  plug: [connector, prong, pin]
  cable: [cord, wire]
  other: [mount, station, stand, wall, robot, relief]
checks:
  plug-hangs: {hangs-on: [plug, cable+other], tied: true}
  plug-on-cable: {touches: [plug, cable], via: [other]}
  cable-connected: {touches: cable}
unchecked: [looks like a plug for a robot]
