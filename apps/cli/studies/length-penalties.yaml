# A full solution takes two tokens a step. The base sometimes leaves steps out, as some of its authors did.
name: length-penalties
question: Do replies grow under reinforcement learning, and what does a length penalty cost?
published: >-
  Replies grow longer during reinforcement learning (DeepSeek-R1, arXiv 2501.12948), and a length penalty shortens them
  with little loss of accuracy (arXiv 2502.04463).
seeds: 5

network: base

train:
  - { rule: grpo, from: student, problems: { count: 16 }, samples: 8, rounds: 60 }

evaluate: { count: 300, every: 10, history: 12, passAt: [] }

arms:
  no-penalty: {}
  small-penalty: { train.0.reward: [correct, { use: length, weight: -0.01 }] }
  small-if-correct: { train.0.reward: [correct, { use: length, weight: -0.01, correctOnly: true }] }
  # GRPO divides a group's rewards by their spread. These two arms do not.
  small-unscaled:
    { train.0.reward: [correct, { use: length, weight: -0.01 }], train.0.rule: { use: grpo, scaling: none } }
  large-unscaled:
    { train.0.reward: [correct, { use: length, weight: -0.1 }], train.0.rule: { use: grpo, scaling: none } }
