# Every arm gets the same number of teacher steps, so hard problems are fewer. All are scored on 1 to 12 steps.
name: which-difficulty
question: Do easy or hard problems teach more?
published: >-
  Hard questions teach more (OpenThoughts, arXiv 2506.04178; s1, arXiv 2501.19393), but small students learn less
  from long traces (arXiv 2502.12143).
seeds: 30

teachers:
  strong: { skill: 0.97, horizon: 12 }
  weak: { skill: 0.97, horizon: 6 } # as skilful, but it loses its way after six steps

train:
  - rule: distill
    from: strong
    until: { generatedSteps: 4000 } # draws problems up to this cost, then updates once

evaluate: { steps: [1, 12] }

arms: # the student starts with a horizon of 4, and only longer traces stretch it
  1-to-3-steps: { train.0.problems.steps: [1, 3] }
  4-to-6-steps: { train.0.problems.steps: [4, 6] }
  7-to-9-steps: { train.0.problems.steps: [7, 9] }
  10-to-12-steps: { train.0.problems.steps: [10, 12] }

sweep:
  train.0.from: [strong, weak]
  # Two worlds. In the second, a trace counts for much less the further it runs past the student's horizon.
  realism: [measured, { use: measured, reach: 3 }]
