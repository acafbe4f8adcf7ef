# Nothing is trained. The student answers each question by a search, under the same cap on generated steps.
# Voting spends all of it. rStar stops once its answer is settled, and so spends less.
name: search-or-voting
question: At equal cost, does tree search beat a vote over whole attempts?
published: >-
  Tree search over five reasoning actions makes a small model far more accurate, with no training and no stronger
  model (rStar, arXiv 2408.06195).
seeds: 8

student: { habit: 0.5 } # half of its slips repeat, so a wrong answer can win a vote; try 0 and 1

evaluate: { count: 200, steps: [1, 12], search: rstar }

arms:
  voting: { evaluate.search: { use: self-consistency, samples: 600 } } # the cap ends the vote
  rstar: {} # the lean version, with no discriminator; try rstar-paper and a far larger budget

sweep:
  # Two worlds. In the first, a sub-question is answered afresh, so splitting a problem relieves the horizon.
  subquestions.relief: [true, false]
  evaluate.search.budget: [30, 100, 300, 600] # steps per question
