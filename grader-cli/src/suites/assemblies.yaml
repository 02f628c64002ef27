# The practice winch, then made-up frames of rising size. A frame's brief needs its pictures.
schema: plumbline.suite/1
sighted: true
tasks:
  - practice
  - {name: frame-024, generate: {parts: 24, seed: "a1"}}
  - {name: frame-048, generate: {parts: 48, seed: "a2"}}
  - {name: frame-096, generate: {parts: 96, seed: "a3"}}
  - {name: frame-192, generate: {parts: 192, seed: "a4"}}
