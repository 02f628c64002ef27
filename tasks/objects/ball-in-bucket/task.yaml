task: ball-in-bucket
lane: object
title: A ball in a bucket
likeness: a metal bucket
parts:
  bucket: {words: [pail, rim, wall, bottom], looks: a metal bucket, size: 0.7}
  ball: {looks: an orange ball, shape: [ball], size: 0.25, colour: [orange]}
  other: [handle, bail]
checks:
  bucket-open: {hollow: bucket, is: cavity, from: above}
  bucket-metal: {material: bucket, is: metal}
  ball-inside: {inside: [ball, bucket], share: 0.95}
  ball-rests: {rests-on: [ball, bucket]}
  ball-orange: {colour: ball, is: orange}
