# Every arm is tested on 9 to 12 steps. The set "easy" shows what it learnt about short problems.
name: easy-to-hard
question: Does training on easy problems help on hard ones?
published: >-
  Models trained on easy problems do nearly as well on hard ones as models trained on hard ones (arXiv 2401.06751).
seeds: 5

network: base

train:
  - { rule: grpo, from: student, problems: { count: 16, steps: [9, 12] }, samples: 8, rounds: 50 }

evaluate:
  { steps: [9, 12], sets: { easy: { steps: [1, 4] } }, count: 300, every: 25, history: 10, passAt: [] }

arms:
  grpo-on-hard: {}
  grpo-on-middling: { train.0.problems.steps: [5, 8] }
  grpo-on-easy: { train.0.problems.steps: [1, 4] }
  distil-on-hard: { train.0: { from: solver, problems: { count: 800, steps: [9, 12] } } }
  distil-on-easy: { train.0: { from: solver, problems: { count: 800, steps: [1, 4] } } }
