task: charging-plug-on-cable
lane: object
likeness: an electric charging plug hanging on a cable
parts:
  plug: {words: [connector, prong, pin, contact, nozzle], looks: an electric plug, near: cable, size: 0.25}
  cable: {words: [cord, wire, hose, lead], looks: a cable, shape: [bent], size: 0.6}
  other: [mount, station, stand, wall, robot, relief, dock, post, gland, boot, reel, cable holder, cable clamp]
checks:
  plug-hangs: {hangs-on: [plug, cable+other], tied: true, whole: true}
  plug-on-cable: {touches: [plug, cable], via: [other], whole: true}
  cable-connected: {touches: cable}
