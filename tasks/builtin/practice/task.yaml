schema: plumbline.task/1
task: practice
lane: assembly
title: A hand winch of 20 parts
key: {file: reference.step}
parts:
  - {label: channel, count: 2, size_mm: [20, 30, 200]}
  - {label: foot, count: 4, size_mm: [10, 20, 20]}
  - {label: deck, count: 2, size_mm: [5, 40, 130]}
  - {label: pin, count: 4, size_mm: [6, 6, 14]}
  - {label: upright, count: 2, size_mm: [8, 66, 80]}
  - {label: collar, count: 2, size_mm: [8, 22, 22]}
  - {label: shaft, count: 1, size_mm: [12, 12, 186]}
  - {label: drum, count: 1, size_mm: [50, 60, 60], harmless: [spin]}
  - {label: crank, count: 1, size_mm: [6, 22, 69]}
  - {label: handle, count: 1, size_mm: [8, 8, 46]}
