task: cup-beside-saucer
lane: object
title: A cup beside its saucer
parts:
  cup: [mug]
  handle: []
  saucer: [plate]
checks:
  cup-hollow: {hollow: cup, is: cavity, from: above}
  handle-loops: {hollow: cup+handle, is: hole}
  cup-beside: {position: cup, beside: saucer}
  cup-white: {colour: cup, is: white}
  saucer-blue: {colour: saucer, is: blue}
