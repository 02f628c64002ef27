task: skunk-arched-tail
lane: object
likeness: a black and white skunk with its tail raised
parts:
  tail: {words: [plume], looks: a bushy curved tail, size: 0.55, place: top}
  body: {words: [torso, chest, rump, haunch], looks: a black oval body, size: 0.45, colour: [black]}
  head: {words: [snout, muzzle, ear, nose], looks: a small animal's head, size: 0.22}
  leg: {words: [paw, foot, foreleg, hindleg, forepaw], looks: four short legs, size: 0.17, count: [4, 4], place: bottom}
  marking: [back stripe, body stripe, head stripe, blaze]
  other: [stripe]
checks:
  tail-arched: {curved: tail, degrees: [60, 400]}
  tail-over-back: {position: tail, above: body, by: centre, over: [x, z]}
  tail-attached: {touches: [tail, body]}
  body-black: {colour: body, is: black, share: 0.4}
  tail-striped: {colour: tail+other, is: [white, ivory], share: 0.05}
  tail-raised: {level: tail, in: body, at: top, within: [1.2, 20], whole: true}
  tail-forward: {direction: tail, toward: body, along: down, degrees: [0, 50], whole: true}
  paws-stamp: {ask: "Are the front paws posed as if stamping?"}
