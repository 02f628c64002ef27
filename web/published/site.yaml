title: Which model builds best in 3D?
introduction: >-
  AI models are asked to build machines, houses and objects, and what they build is measured part by part.
