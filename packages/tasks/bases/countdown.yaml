# Makes the base network for countdown, bit for bit:
#   rm -r packages/tasks/bases/countdown
#   reasonlab run packages/tasks/bases/countdown.yaml --save packages/tasks/bases/countdown
#
# It learns from right solutions alone. Choosing the steps is a search, which it does not master, so it needs no careless teacher.
name: countdown-base
seeds: 1
task: countdown
network: { layers: 2, width: 64, heads: 4, hidden: 128 }
evaluate: { count: 280, passAt: [1] }

train:
  - from: solver
    problems: { count: 80000, steps: [1, 3] }
    optimizer:
      { learningRate: 0.004, epochs: 1, batch: 32, warmup: 0.05, betas: [0.9, 0.98], weightDecay: 0.05 }
