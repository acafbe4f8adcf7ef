# Every arm starts from the same attempts. A filter makes the data cleaner, but leaves less of it.
name: answer-filter
question: When is it worth dropping the traces with a wrong answer?
published: >-
  Filtering a teacher's traces by their answers did not make a better student (OpenThoughts, arXiv 2506.04178).
seeds: 40
realism: measured # the default world; the sweep changes its verifier

teachers:
  strong: { skill: 0.97, horizon: 12 } # about one trace in six has a slip

train:
  - rule: distill # imitates every step that it is shown, right or wrong
    from: strong
    problems: { steps: [1, 12] }

arms:
  unfiltered: {}
  filtered: { train.0.curate: [correct] } # try [faultless], which checks every step

sweep:
  # Two worlds. In the first, a slip nearly always spoils the answer, so the filter is almost a step checker.
  # In the second, nine faulty traces in ten get through.
  realism.verifier.falseAccept: [0, 0.9]
  train.0.problems.count: [100, 300, 1000, 3000]
