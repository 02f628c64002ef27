task: bunk-bed
lane: object
likeness: a bunk bed
parts:
  mattress: {looks: two mattresses, shape: [sheet], size: 0.65, count: [2, 2]}
  ladder: {words: [rung, step, stair, stringer, ladder rail, ladder post], looks: a ladder, size: 0.5}
  frame: {words: [post, rail, slat, leg, headboard, footboard, guard, guardrail], looks: an empty bed frame, size: 0.85}
  other: [pillow, blanket, duvet, quilt, sheet, cover, comforter]
checks:
  two-mattresses: {count: mattress, min: 2, max: 3}
  mattresses-level: {direction: mattress, normal: up, degrees: [0, 5]}
  mattresses-supported: {touches: [mattress, rest]}
  one-bed-above-the-other: {position: mattress.top, above: mattress.bottom, over: [x, z]}
  ladder-beside-beds: {clear: [ladder, mattress], whole: true}
  ladder-reaches-up: {level: ladder, in: rest, at: top, within: [0.45, 1.5], whole: true}
