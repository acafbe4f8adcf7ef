# There is no teacher. Each round the student attempts fresh problems and imitates its own traces.
name: self-training
question: How far can a student get on its own correct answers?
published: >-
  Training on its own answer-checked samples improves a model for a few rounds at most: on code, it overfits after
  the first (ReST-EM, arXiv 2312.06585).
seeds: 20

train:
  - rule: distill
    from: student
    problems: { count: 500, steps: [1, 12] } # per round

arms:
  unfiltered: {} # the control: with no check, the student copies its slips too
  filtered: { train.0.curate: [correct] }

sweep:
  # Two worlds. In the second, the student cannot grow past a fixed skill and horizon.
  realism: [measured, { use: measured, ceiling: { skill: 0.9, horizon: 6 } }]
  train.0.rounds: [1, 2, 4, 8, 16]
