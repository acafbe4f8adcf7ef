# Every rule meets the same number of attempts, and is reported at its own best learning rate, chosen on another seed.
name: rules-compared
question: When each is tuned, does the choice of rule matter?
published: >-
  Plain REINFORCE with a leave-one-out baseline does as well as PPO and DPO, or better (arXiv 2402.14740).
seeds: 5

network: base

train:
  - { rule: grpo, from: student, problems: { count: 16 }, samples: 8, rounds: 40 }

evaluate: { count: 300, every: 20, history: 4, passAt: [] }

arms:
  rloo: { train.0.rule: rloo }
  grpo: {}
  dpo: { train.0.rule: dpo }
  cispo: { train.0.rule: { use: cispo, updates: 2 } } # two steps on a batch, so that its clip acts

sweep:
  task: [chains, addition]

tune:
  train.0.optimizer.learningRateFactor: [0.5, 1, 2, 4, 8, 16]
