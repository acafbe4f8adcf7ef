# The student trains on its own work, with the same generated steps and five updates in every arm.
# A search gives one trace a problem, and every sample behind that trace is paid for.
name: search-then-distil
question: Does a student learn more from what a search finds than from its plain attempts?
published: >-
  Tree search lets a small model solve problems that it fails in one attempt, with no stronger teacher (rStar,
  arXiv 2408.06195). This study goes a step further, and trains on those solutions.
seeds: 8

student: { habit: 0.5 } # half of its slips repeat, so a search can be confident and wrong

train:
  - rule: distill
    from: student
    problems: { count: 200 } # drawn this many at a time, until the round's steps are spent
    curate: [correct]
    rounds: 5

arms:
  # With gold answers: keep what matches them.
  self-training: {}
  search: { train.0.search: rstar }
  # Without: a search has its confidence to go by, a group of attempts its vote, and a lone attempt nothing.
  search-without-gold: { train.0.search: rstar, train.0.curate: [{ use: score, min: 0.5 }] }
  voting-without-gold: { train.0.samples: 16, train.0.curate: [majority] }
  plain-without-gold: { train.0.curate: [] }

sweep:
  # A vote keeps every attempt that agrees. The ideal world counts such repeats as new data.
  realism: [measured, ideal]
  train.0.until.generatedSteps: [4000, 8000, 16000] # per round
