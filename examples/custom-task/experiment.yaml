name: custom-task
question: Does GRPO make a careless network careful at a task of my own?
seeds: 1
task: ./sorting.ts # a path starts at this file
network: { layers: 2, width: 32, heads: 4, hidden: 64 } # fresh weights

teachers:
  careless: { skill: 0.8, horizon: 8 }

train:
  - from: solver # pre-training: the task's own solutions...
    problems: { count: 12000 }
    optimizer: { learningRate: 0.01, epochs: 1, warmup: 0.05 }
  - from: careless # ...and then an author who slips at one digit in five
    problems: { count: 3000 }
    optimizer: { learningRate: 0.002, epochs: 1 }
  - rule: grpo
    from: student
    problems: { count: 32 }
    samples: 8
    rounds: 50
    optimizer: { learningRate: 0.001 }
