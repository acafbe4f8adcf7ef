# Every arm has two stages: an opening that spends 10,000, and a main stage whose budget is swept.
# The spend is equal. The updates cannot be: GRPO takes many small ones.
name: distil-or-grpo
question: At equal cost, should a small model imitate a teacher, practise with GRPO, or do both?
published: >-
  A small model gains more from a strong model's traces than from reinforcement learning of its own (DeepSeek-R1,
  arXiv 2501.12948).
seeds: 10

teachers:
  strong: { skill: 0.97, horizon: 12, cost: 5 } # a step of the student's costs 1

train:
  - { rule: distill, from: strong, problems: { count: 1000 }, budget: { spend: 10000 } }
  - { rule: distill, from: strong, problems: { count: 1000 }, budget: { spend: 10000 } }

arms:
  distil: {}
  # GRPO is told which answers are right, so this arm lets distillation know too.
  distil-filtered: { train.0.curate: [correct], train.1.curate: [correct] }
  grpo:
    train.0: { rule: grpo, from: student, problems: { count: 32 }, samples: 8, budget: { spend: 10000 } }
    train.1.rule: grpo
    train.1.from: student
    train.1.problems.count: 32
    train.1.samples: 8 # a group: each attempt is judged against the others at its problem
  distil-then-grpo:
    train.1.rule: grpo
    train.1.from: student
    train.1.problems.count: 32
    train.1.samples: 8

sweep:
  train.1.budget.spend: [10000, 25000, 70000, 170000]
