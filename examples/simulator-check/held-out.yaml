# Recipes that `realism: measured` was not fitted on. To hold the simulator to the network:
#   reasonlab run held-out.yaml --out runs/simulated
#   reasonlab run held-out.yaml --set network=base --out runs/network
#   reasonlab compare runs/simulated runs/network
name: held-out-recipes
seeds: 2
teachers:
  teacher: { skill: 0.96, horizon: 12 }
  other: { skill: 0.88, horizon: 8 }
train:
  - { from: teacher, problems: { count: 1500 } }
evaluate: { count: 720, passAt: [], history: 0 }

arms:
  plain: {}
  600-faultless: { train.0.problems.count: 600, train.0.curate: [faultless] }
  3000-by-solver: { train.0.from: solver, train.0.problems.count: 3000 }
  careless: { train.0.from: other }
  careless-filtered: { train.0.from: other, train.0.curate: [correct] }
  cascade: { train.0.from: { use: cascade, teachers: [other, teacher] } }
  shows-60-percent: { teachers.teacher.show: 0.6 }
  shows-90-percent-filtered: { teachers.teacher.show: 0.9, train.0.curate: [correct] }
  50-problems-by-30: { train.0.problems.count: 50, train.0.samples: 30 }
  400-problems-by-4: { train.0.problems.count: 400, train.0.samples: 4 }
  1-to-6-steps: { train.0.problems.steps: [1, 6] }
  7-to-12-steps: { train.0.problems.steps: [7, 12] }
  no-sums: { train.0.problems.operations: { multiply: 1, square: 1, negate: 1, double: 1 } }
  self-filtered-once: { train.0: { from: student, problems: { count: 1500 }, curate: [correct] } }
  dr-grpo-15: { train.0: { rule: dr-grpo, from: student, problems: { count: 32 }, samples: 8, rounds: 15 } }
  grpo-80-by-4: { train.0: { rule: grpo, from: student, problems: { count: 32 }, samples: 4, rounds: 80 } }
