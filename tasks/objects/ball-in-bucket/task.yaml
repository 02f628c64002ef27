task: ball-in-bucket
lane: object
title: A ball in a bucket
parts:
  bucket: [pail]
  ball: []
checks:
  bucket-open: {hollow: bucket, is: cavity, from: above}
  bucket-metal: {material: bucket, is: metal}
  ball-inside: {inside: [ball, bucket], share: 0.95}
  ball-rests: {rests-on: [ball, bucket]}
  ball-orange: {colour: ball, is: orange}
