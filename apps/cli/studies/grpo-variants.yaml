# Every arm generates the same number of steps, discarded groups included, and takes four gradient steps on a batch
# at the same learning rate. Dynamic sampling spends more on a batch, and so gets fewer.
name: grpo-variants
question: At equal generated steps, which variant of GRPO learns most, and on which problems?
published: >-
  Dropping groups whose rewards are all equal, and sampling until the batch is full, helps training (DAPO,
  arXiv 2503.14476).
seeds: 10

train:
  - rule: { use: grpo, updates: 4 } # with one step on a batch, clipping would do nothing
    from: student
    problems: { count: 32 }
    samples: 8 # a group teaches only if it has both a right and a wrong answer
    budget: { generatedSteps: 40000 }

evaluate: { steps: [1, 12] }

arms: # `reasonlab list dapo` shows what a variant sets
  grpo: {}
  dr-grpo: { train.0.rule.use: dr-grpo }
  rloo: { train.0.rule.use: rloo }
  gspo: { train.0.rule.use: gspo }
  dapo: { train.0.rule.use: dapo }
  dapo-keeping-all-groups: { train.0.rule.use: dapo, train.0.rule.dynamicSampling: false }

sweep: # within the student's horizon, the whole range, and so hard that it is almost never right
  train.0.problems.steps: [[1, 3], [1, 12], [10, 12]]
