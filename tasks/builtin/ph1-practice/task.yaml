schema: plumbline.task/1
task: ph1-practice
lane: house
title: MARB-A's PH-1 bungalow, against an unofficial layout worked out from its public brief
key:
  file: layout.yaml
