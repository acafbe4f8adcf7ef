# Recipes that were drawn at random, as those of fitted-3.yaml were, and that `realism: measured` was not fitted on.
name: held-out-random-recipes
seeds: 1
teachers:
  teacher: { skill: 0.97, horizon: 12 }
evaluate: { count: 720, passAt: [], history: 0 }

arms:
  recipe-1:
    teachers.teacher: { skill: 1, horizon: 4, show: 0.8 }
    train:
      - { from: teacher, problems: { count: 400 } }
  recipe-2:
    teachers.teacher: { skill: 0.94, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 53 }, samples: 5, rounds: 3 }
  recipe-3:
    teachers.teacher: { skill: 0.94, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 66, steps: [1, 2] }, rounds: 3, curate: [correct] }
  recipe-4:
    teachers.teacher: { skill: 0.97, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 62 }, samples: 40, curate: [correct] }
  recipe-5:
    teachers.teacher: { skill: 1, horizon: 12, show: 0.92 }
    train:
      - { from: teacher, problems: { count: 4 }, samples: 40, rounds: 3 }
  recipe-6:
    teachers.teacher: { skill: 0.94, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 62, steps: [3, 7] }, samples: 40 }
  recipe-7:
    teachers.teacher: { skill: 1, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 208, steps: [8, 12] }, samples: 12 }
  recipe-8:
    teachers.teacher: { skill: 0.9, horizon: 12, show: 0.65 }
    train:
      - { from: teacher, problems: { count: 1200 }, curate: [correct] }
  recipe-9:
    train:
      - { rule: dapo, from: student, problems: { count: 16 }, samples: 4, rounds: 10 }
  recipe-10:
    teachers.teacher: { skill: 0.99, horizon: 4, show: 0.8 }
    train:
      - { from: teacher, problems: { count: 2500, steps: [1, 4] }, curate: [correct] }
  recipe-11:
    train:
      - { rule: grpo, from: student, problems: { count: 16 }, samples: 4, rounds: 120 }
  recipe-12:
    teachers.teacher: { skill: 0.94, horizon: 12, show: 0.65 }
    train:
      - { from: teacher, problems: { count: 80 } }
      - { rule: grpo, from: student, problems: { count: 64, steps: [6, 12] }, samples: 4, rounds: 40 }
  recipe-13:
    teachers.teacher: { skill: 1, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 4 }, samples: 40, curate: [correct] }
  recipe-14:
    teachers.teacher: { skill: 0.86, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 100 }, samples: 12, curate: [correct] }
  recipe-15:
    teachers.teacher: { skill: 0.99, horizon: 4 }
    train:
      - { from: teacher, problems: { count: 400, steps: [1, 5] } }
  recipe-16:
    teachers.teacher: { skill: 0.99, horizon: 4 }
    train:
      - { from: teacher, problems: { count: 80, steps: [9, 11] } }
  recipe-17:
    teachers.teacher: { skill: 0.99, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 80 } }
      - {
          rule: grpo,
          from: student,
          problems: { count: 8, steps: [1, 8], operations: { add: 1, multiply: 1, square: 1, double: 1 } },
          samples: 4,
          rounds: 10,
        }
  recipe-18:
    train:
      - {
          from: student,
          problems: { count: 300, operations: { subtract: 1, square: 1, double: 1 } },
          samples: 4,
          rounds: 4,
          curate: [correct],
        }
  recipe-19:
    teachers.teacher: { skill: 0.8, horizon: 12 }
    train:
      - {
          from: teacher,
          problems:
            {
              count: 400,
              steps: [8, 12],
              operations: { subtract: 1, multiply: 1, square: 1, negate: 1, double: 1 },
            },
        }
  recipe-20:
    teachers.teacher: { skill: 0.8, horizon: 12, show: 0.96 }
    train:
      - { from: teacher, problems: { count: 4000 } }
      - { rule: dr-grpo, from: student, problems: { count: 64 }, samples: 4, rounds: 60 }
  recipe-21:
    teachers.teacher: { skill: 0.99, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 800 }, curate: [correct] }
  recipe-22:
    teachers.teacher: { skill: 0.86, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 1200 } }
  recipe-23:
    teachers.teacher: { skill: 1, horizon: 4 }
    train:
      - {
          from: teacher,
          problems: { count: 33, operations: { add: 1, double: 1 } },
          samples: 40,
          rounds: 3,
          curate: [correct],
        }
  recipe-24:
    teachers.teacher: { skill: 0.9, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 833, steps: [9, 11] }, rounds: 3 }
  recipe-25:
    teachers.teacher: { skill: 0.9, horizon: 4, show: 0.92 }
    train:
      - {
          from: teacher,
          problems: { count: 133, steps: [1, 4], operations: { add: 1, multiply: 1, square: 1 } },
          rounds: 3,
        }
  recipe-26:
    teachers.teacher: { skill: 0.99, horizon: 10 }
    train:
      - { from: teacher, problems: { count: 400 } }
  recipe-27:
    teachers.teacher: { skill: 0.86, horizon: 10 }
    train:
      - { from: teacher, problems: { count: 80 } }
  recipe-28:
    teachers.teacher: { skill: 0.94, horizon: 4 }
    train:
      - { from: teacher, problems: { count: 266 }, rounds: 3 }
  recipe-29:
    train:
      - { from: student, problems: { count: 37 }, samples: 8, rounds: 2, curate: [correct] }
  recipe-30:
    teachers.teacher: { skill: 0.9, horizon: 4 }
    train:
      - { from: teacher, problems: { count: 2500 }, curate: [correct] }
