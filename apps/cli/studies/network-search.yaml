# Nothing is trained. The base answers each problem under a cap on tokens, of which one attempt takes about 13.
# A sub-question is a shorter problem that starts from the value so far.
name: network-search
question: On a real network, does tree search beat a vote, or one greedy attempt?
published: >-
  Tree search over five reasoning actions makes a small model far more accurate, with no training and no stronger
  model (rStar, arXiv 2408.06195).
seeds: 8

network: base

evaluate: { count: 100, trees: 1, passAt: [], search: { use: rstar, depth: 13 } } # deep enough for 12 sub-questions

arms:
  greedy: { evaluate.search: { use: single }, evaluate.temperature: 0 } # always the likeliest token
  voting: { evaluate.search: { use: self-consistency, samples: 500 } } # the cap ends the vote
  rstar-by-1-step: { subquestions.steps: 1 }
  rstar-by-3-steps: { subquestions.steps: 3 }
  rstar-by-6-steps: { subquestions.steps: 6 }

sweep:
  evaluate.search.budget: [300, 1000] # tokens per problem
