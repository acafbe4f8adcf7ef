# Every arm has 1,024 traces, spread over more or fewer questions.
name: answers-or-questions
question: Are many answers to a few questions as good as one answer to many?
published: >-
  Sampling many answers to fewer questions can stand in for collecting more questions (OpenThoughts,
  arXiv 2506.04178).
seeds: 40

teachers:
  strong: { skill: 0.97, horizon: 12 }

train:
  - rule: distill
    from: strong
    problems: { count: 1024, steps: [1, 12] }
    samples: 1 # attempts per problem

arms:
  1024-by-1: {}
  256-by-4: { train.0.problems.count: 256, train.0.samples: 4 }
  64-by-16: { train.0.problems.count: 64, train.0.samples: 16 }

sweep:
  # In the ideal world, a repeat teaches as much as a new problem.
  realism: [measured, ideal]
