# The built-in houses: two with every figure given, and three by requirement. Then made-up ones of rising size.
schema: plumbline.suite/1
tasks:
  - ph1-practice
  - corner-house
  - garden-cottage
  - guest-bungalow
  - family-house
  - {name: house-1, generate: {what: house, seed: "15"}}
  - {name: house-2, generate: {what: house, seed: "24"}}
  - {name: house-3, generate: {what: house, seed: "1"}}
  - {name: house-4, generate: {what: house, seed: "4"}}
