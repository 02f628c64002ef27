# The parts list of MARB's M3-CRETE gantry (Sunnyday Technologies), with the sizes and volumes of its open kit.
# The answer key is gated by MARB's authors. Whoever has it supplies it with --ref.
schema: plumbline.task/1
task: m3-crete
lane: assembly
title: MARB's M3-CRETE gantry of 101 solids
key: {sha256: b64d77a24e1339a4842d117fa877be84d97724f55a7636a0d9ba9e4f443dae57}
parts:
  - {label: cbeam_4080, count: 14, size_mm: [40, 80, 1000], volume_mm3: 799125, stock: [cut, bar]}
  - {label: vslot_2080, count: 2, size_mm: [20, 80, 1000], volume_mm3: 557163, stock: [cut, bar]}
  - {label: vslot_2040, count: 4, size_mm: [20, 40, 1000], volume_mm3: 299990, stock: [cut, bar]}
  - {label: plate_xlarge, count: 2, size_mm: [6, 125, 125], volume_mm3: 84655}
  - {label: plate_2080, count: 10, size_mm: [3, 88, 127], volume_mm3: 27758}
  - {label: spacer_zpmm, count: 4, size_mm: [6.1, 80, 97], volume_mm3: 36347}
  - {label: spacer_flat, count: 4, size_mm: [6, 40, 80], volume_mm3: 19200}
  - {label: v_wheel, count: 32, size_mm: [10.2, 23.9, 23.9], volume_mm3: 2246}
  - {label: pulley, count: 5, size_mm: [14, 15, 15], volume_mm3: 1731, harmless: [spin]}
  - {label: idler, count: 4, size_mm: [12.7, 22, 22], volume_mm3: 1101}
  - {label: m3_nema23_motor, count: 7, size_mm: [56.4, 56.4, 76.6], volume_mm3: 160912}
  - {label: belt, count: 8, size_mm: [1.5, 6, 942.5], volume_mm3: 8483, stock: [cut, bar]}
  - {label: belt, count: 4, size_mm: [1.5, 6, 957.6], volume_mm3: 8619, stock: [cut, bar]}
  - {label: belt, count: 1, size_mm: [5, 33.2, 1996], volume_mm3: 13179}
# The kit's parts do not fit without overlap. Seated, a wheel takes 7 to 18 mm³ of its rail, a pulley 59 to 112 mm³ of
# its motor's shaft and a belt 78 mm³ of a wheel that it runs over. The limits leave about half as much again.
overlaps:
  - {between: [v_wheel, cbeam_4080], up_to_mm3: 30}
  - {between: [v_wheel, vslot_2080], up_to_mm3: 30}
  - {between: [v_wheel, vslot_2040], up_to_mm3: 30}
  - {between: [pulley, m3_nema23_motor], up_to_mm3: 170}
  - {between: [belt, v_wheel], up_to_mm3: 120}
  - {between: [belt, pulley], up_to_mm3: 120}
  - {between: [belt, idler], up_to_mm3: 120}
