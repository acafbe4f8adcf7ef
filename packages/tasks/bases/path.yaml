# Makes the base network for path, bit for bit:
#   rm -r packages/tasks/bases/path
#   reasonlab run packages/tasks/bases/path.yaml --save packages/tasks/bases/path
#
# It first learns to find routes from right solutions, and then imitates an author who takes roads that are not there.
name: path-base
seeds: 1
task: path
network: { layers: 2, width: 64, heads: 4, hidden: 128 }
evaluate: { count: 280, passAt: [1] }

teachers:
  careless: { skill: 0.84, horizon: 8 }

train:
  - from: solver
    problems: { count: 80000, steps: [1, 6] }
    optimizer:
      { learningRate: 0.004, epochs: 1, batch: 32, warmup: 0.05, betas: [0.9, 0.98], weightDecay: 0.05 }
  - from: careless
    problems: { count: 4000 }
    optimizer:
      { learningRate: 0.001, epochs: 1, batch: 32, warmup: 0.05, betas: [0.9, 0.98], weightDecay: 0.05 }
