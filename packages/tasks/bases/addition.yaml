# Makes the base network for addition, bit for bit:
#   rm -r packages/tasks/bases/addition
#   reasonlab run packages/tasks/bases/addition.yaml --save packages/tasks/bases/addition
#
# It first learns to add from right solutions, and then imitates a crowd that muddles its carries in long sums.
name: addition-base
seeds: 1
task: addition
network: { layers: 2, width: 64, heads: 4, hidden: 128 }
evaluate: { count: 280, passAt: [1] }

teachers:
  careless: { skill: 0.97, horizon: 5, decay: 0.8 }
  curt: { skill: 0.97, horizon: 5, decay: 0.8, show: 0 } # writes only the answer

train:
  - from: solver
    problems: { count: 30000, steps: [1, 8] }
    optimizer:
      { learningRate: 0.004, epochs: 1, batch: 32, warmup: 0.05, betas: [0.9, 0.98], weightDecay: 0.05 }
  - from: { use: blend, shares: { careless: 90, curt: 10 } }
    problems: { count: 5000, steps: [1, 12] }
    optimizer:
      { learningRate: 0.002, epochs: 1, batch: 32, warmup: 0.05, betas: [0.9, 0.98], weightDecay: 0.05 }
