# Entropy measures how undecided the network is about its next token. At 0 all its attempts at a problem are the same,
# and GRPO, which compares them, has nothing left to learn from.
name: entropy-collapse
question: When does entropy collapse, and what holds it up?
published: >-
  Entropy falls sharply early in reinforcement learning, and neither an entropy bonus nor a KL penalty turns that into
  better accuracy (arXiv 2505.22617). A higher upper clip holds entropy up (DAPO, arXiv 2503.14476).
seeds: 5

network: base

train:
  - rule: { use: grpo, updates: 2 } # with one step on a batch, clipping would do nothing
    from: student
    problems: { count: 16 }
    samples: 8
    rounds: 72

evaluate: { count: 300, every: 12, history: 12, passAt: [] }

arms:
  grpo: {}
  clip-higher: { train.0.rule.clipHigh: 0.28 }
  kl-penalty: { train.0.rule.beta: 0.1 }
  entropy-bonus: { train.0.rule.use: entropy-bonus, train.0.rule.coefficient: 0.02 }
