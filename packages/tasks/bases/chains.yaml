# Makes the base network for chains, bit for bit:
#   rm -r packages/tasks/bases/chains
#   reasonlab run packages/tasks/bases/chains.yaml --save packages/tasks/bases/chains
#
# Like a pre-trained language model, it knows more than it shows. It first learns the arithmetic from right solutions,
# and then imitates a careless crowd. A network that is merely under-trained leaves post-training little to draw out.
name: chains-base
seeds: 1
task: chains
network: { layers: 2, width: 64, heads: 4, hidden: 128 }

teachers:
  careless: { skill: 0.96, horizon: 4, decay: 0.85, habit: 1, habitSeed: 1 } # its slips are always the same wrong values
  terse: { skill: 0.95, horizon: 12, habit: 0.5, habitSeed: 1, show: 0.5 } # leaves out half its steps
  curt: { skill: 0.95, horizon: 12, habit: 0.5, habitSeed: 1, show: 0 } # writes only the last

train:
  - from: solver
    problems: { count: 60000, steps: [1, 4] }
    optimizer:
      { learningRate: 0.004, epochs: 1, batch: 64, warmup: 0.05, betas: [0.9, 0.98], weightDecay: 0.05 }
  - from: solver
    problems: { count: 40000, steps: [1, 12] }
    optimizer:
      { learningRate: 0.004, epochs: 1, batch: 32, warmup: 0.05, betas: [0.9, 0.98], weightDecay: 0.05 }
  - from: { use: blend, shares: { careless: 82, terse: 9, curt: 9 } }
    problems: { count: 10000, steps: [1, 12] }
    optimizer:
      { learningRate: 0.002, epochs: 1, batch: 32, warmup: 0.05, betas: [0.9, 0.98], weightDecay: 0.05 }
