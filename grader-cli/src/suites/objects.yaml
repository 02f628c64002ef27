# All of Plumbline's own object briefs.
schema: plumbline.suite/1
tasks:
  - objects
