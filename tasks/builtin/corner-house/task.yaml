schema: plumbline.task/1
task: corner-house
lane: house
title: A furnished two-storey house with a splayed corner and a curved bay
key:
  file: layout.yaml
