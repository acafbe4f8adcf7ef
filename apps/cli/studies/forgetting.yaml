# Training sees only addition and subtraction. The test set "others" has only the four operations that it never sees.
name: forgetting
question: Which forgets more of what it is not trained on, distillation or reinforcement learning?
published: >-
  At the same accuracy on a new task, reinforcement learning forgets less than supervised fine-tuning does
  (RL's Razor, arXiv 2509.04259).
seeds: 5

network: base

train:
  - rule: grpo
    from: student
    problems: { count: 16, operations: { add: 1, subtract: 1 } }
    samples: 8
    rounds: 60

evaluate:
  operations: { add: 1, subtract: 1 }
  sets: { others: { operations: { multiply: 1, square: 1, negate: 1, double: 1 } } }
  count: 300
  every: 15
  history: 12
  passAt: []

arms: # all three meet the same problems, in as many updates
  grpo: {}
  distil:
    {
      train.0.rule: distill,
      train.0.from: solver,
      train.0.samples: 1,
      train.0.optimizer: { epochs: 1, batch: 16 },
    }
  distil-in-large-steps: # at five times the default learning rate
    train.0.rule: distill
    train.0.from: solver
    train.0.samples: 1
    train.0.optimizer: { epochs: 1, batch: 16, learningRate: 0.002 }
