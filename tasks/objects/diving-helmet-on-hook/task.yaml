task: diving-helmet-on-hook
lane: object
parts:
  helmet: [bonnet, dome, porthole, viewport, breastplate, collar]
  loop: [top loop, top ring, eye]
  hook: []
  dock: [post, piling, beam, plank]
checks:
  helmet-brass: {colour: helmet, is: [brass, copper], share: 0.4}
  helmet-hangs: {hangs-on: [helmet+loop, hook]}
  hook-through-loop: {through: [hook, loop]}
  loop-on-top: {position: loop, above: helmet, by: centre, any: true}
unchecked: [looks like a diving helmet]
