task: cup-beside-saucer
lane: object
title: A cup beside its saucer
likeness: a white cup next to a blue saucer
parts:
  cup: {words: [mug], looks: a white cup, size: 0.35, colour: [white]}
  handle: {looks: a curved handle, of: cup, shape: [bent], size: 0.15}
  saucer: {words: [plate], looks: a blue saucer, shape: [sheet], size: 0.45, colour: [blue]}
checks:
  cup-hollow: {hollow: cup, is: cavity, from: above}
  handle-loops: {hollow: cup+handle, is: hole}
  cup-beside: {position: cup, beside: saucer}
  cup-white: {colour: cup, is: white}
  saucer-blue: {colour: saucer, is: blue}
