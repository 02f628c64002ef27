task: diving-helmet-on-hook
lane: object
likeness: an old brass diving helmet hanging from a hook on a post
parts:
  helmet: {words: [bonnet, dome, porthole, viewport, breastplate, collar], looks: a brass diving helmet, size: 0.35, colour: [brass, copper]}
  loop: {words: [top loop, top ring, eye], looks: a small ring, of: helmet, shape: [bent], size: 0.07, place: top}
  hook: {looks: a metal hook, near: helmet, shape: [bent], size: 0.13, colour: [grey, black, silver]}
  dock: {words: [post, piling, beam, plank], looks: a wooden dock post, size: 0.8, colour: [wood, dark-brown]}
checks:
  helmet-brass: {colour: helmet, is: [brass, copper], share: 0.4}
  helmet-hangs: {hangs-on: [helmet+loop, hook]}
  hook-through-loop: {through: [hook, loop]}
  loop-on-top: {position: loop, above: helmet, by: centre, any: true}
