schema: plumbline.task/1
task: m3-crete
lane: assembly
