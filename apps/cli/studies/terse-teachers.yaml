# A student learns only from the steps that a teacher writes down, and it copies the habit of leaving some out.
name: terse-teachers
question: Is the more accurate model always the better teacher?
published: A stronger model need not be a better teacher (OpenThoughts, arXiv 2506.04178).
seeds: 40

teachers:
  thorough: { skill: 0.95, horizon: 12 } # writes every step
  expert: { skill: 0.99, horizon: 12 } # more accurate, however little it writes

train:
  - rule: distill
    from: thorough
    problems: { steps: [1, 12] }

arms:
  thorough: {}
  expert: { train.0.from: expert }

sweep:
  teachers.expert.show: [1, 0.7, 0.4] # the chance that the expert writes a step down; 1 is the control
  train.0.problems.count: [100, 500, 2000, 8000]
