task: diving-helmet-on-hook
lane: object
likeness: an old brass diving helmet hanging from a hook on a post
parts:
  helmet: {words: [bonnet, dome, porthole, viewport, breastplate, collar, corselet, faceplate, port, grille, visor], looks: a brass diving helmet, size: 0.35, colour: [brass, copper]}
  loop: {words: [top loop, top ring, eye, eyelet, bail, shackle, lifting ring, hanging ring, hang ring], looks: a small ring, near: hook, shape: [bent], size: 0.07, count: [1, 1], colour: [brass, copper], place: top}
  hook: {looks: a metal hook, near: helmet, shape: [bent], size: 0.15, colour: [grey, black, silver]}
  dock: {words: [post, piling, beam, plank, pile, pier, deck, brace], looks: a wooden dock post, size: 0.8, colour: [wood, dark-brown]}
checks:
  helmet-brass: {colour: helmet, is: [brass, copper, yellow], share: 0.4}
  helmet-hangs: {hangs-on: [helmet+loop, hook], whole: true}
  hook-through-loop: {through: [hook, loop], any: true}
  loop-on-top: {position: loop, above: helmet, by: centre, any: true}
  helmet-not-embedded: {clear: [helmet, dock], optional: true}
