# More of the recipes on which `realism: measured` was fitted. Their teachers, sizes and problems were drawn at random.
name: fitted-recipes-3
seeds: 1
teachers:
  teacher: { skill: 0.97, horizon: 12 }
evaluate: { count: 720, passAt: [], history: 0 }

arms:
  recipe-1:
    train:
      - { rule: dpo, from: student, problems: { count: 8, steps: [6, 12] }, samples: 8, rounds: 60 }
  recipe-2:
    teachers.teacher: { skill: 0.8, horizon: 12, show: 0.92 }
    train:
      - { from: teacher, problems: { count: 111 }, samples: 12, rounds: 3, curate: [correct] }
  recipe-3:
    teachers.teacher: { skill: 0.8, horizon: 10, show: 0.4 }
    train:
      - { from: teacher, problems: { count: 2500, steps: [5, 9] } }
  recipe-4:
    teachers.teacher: { skill: 0.97, horizon: 7 }
    train:
      - { from: teacher, problems: { count: 400 } }
  recipe-5:
    teachers.teacher: { skill: 0.99, horizon: 7 }
    train:
      - {
          from: teacher,
          problems:
            { count: 6, operations: { add: 1, subtract: 1, multiply: 1, square: 1, negate: 1, double: 1 } },
          samples: 40,
          rounds: 3,
          curate: [correct],
        }
  recipe-6:
    teachers.teacher: { skill: 0.86, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 80, steps: [8, 12] }, samples: 5 }
  recipe-7:
    train:
      - { rule: grpo, from: student, problems: { count: 16 }, samples: 4, rounds: 120 }
  recipe-8:
    teachers.teacher: { skill: 1, horizon: 10, show: 0.4 }
    train:
      - { from: teacher, problems: { count: 800, steps: [2, 9] }, curate: [correct] }
  recipe-9:
    teachers.teacher: { skill: 0.8, horizon: 7, show: 0.96 }
    train:
      - { from: teacher, problems: { count: 2500 }, curate: [correct] }
  recipe-10:
    train:
      - { rule: dr-grpo, from: student, problems: { count: 32 }, samples: 4, rounds: 40 }
  recipe-11:
    teachers.teacher: { skill: 0.97, horizon: 7 }
    train:
      - {
          from: teacher,
          problems: { count: 16, steps: [1, 5], operations: { add: 1, subtract: 1, square: 1, double: 1 } },
          samples: 12,
        }
  recipe-12:
    teachers.teacher: { skill: 0.94, horizon: 4 }
    train:
      - { from: teacher, problems: { count: 100 }, samples: 12 }
  recipe-13:
    train:
      - { rule: grpo, from: student, problems: { count: 32 }, samples: 4, rounds: 40 }
  recipe-14:
    teachers.teacher: { skill: 0.9, horizon: 12, show: 0.92 }
    train:
      - { from: teacher, problems: { count: 53 }, samples: 5, rounds: 3, curate: [correct] }
      - { rule: grpo, from: student, problems: { count: 16, steps: [8, 12] }, samples: 8, rounds: 120 }
  recipe-15:
    teachers.teacher: { skill: 0.9, horizon: 10 }
    train:
      - { from: teacher, problems: { count: 200 } }
  recipe-16:
    train:
      - { rule: dapo, from: student, problems: { count: 8 }, samples: 8, rounds: 20 }
  recipe-17:
    teachers.teacher: { skill: 0.9, horizon: 4 }
    train:
      - { from: teacher, problems: { count: 100 }, samples: 12 }
  recipe-18:
    train:
      - {
          from: student,
          problems: { count: 2400, operations: { add: 1, subtract: 1, square: 1, double: 1 } },
          samples: 1,
          rounds: 2,
        }
  recipe-19:
    teachers.teacher: { skill: 0.8, horizon: 10, show: 0.96 }
    train:
      - { from: teacher, problems: { count: 10, steps: [1, 8] }, samples: 40, curate: [correct] }
      - { rule: grpo, from: student, problems: { count: 8 }, samples: 8, rounds: 20 }
  recipe-20:
    teachers.teacher: { skill: 0.9, horizon: 4 }
    train:
      - { from: teacher, problems: { count: 26, steps: [1, 4] }, samples: 5, rounds: 3 }
  recipe-21:
    train:
      - { from: student, problems: { count: 600 }, samples: 1, rounds: 1, curate: [correct] }
  recipe-22:
    train:
      - { rule: grpo, from: student, problems: { count: 32 }, samples: 8, rounds: 20 }
  recipe-23:
    train:
      - { rule: dpo, from: student, problems: { count: 32, steps: [4, 12] }, samples: 4, rounds: 20 }
  recipe-24:
    teachers.teacher: { skill: 0.9, horizon: 10, show: 0.96 }
    train:
      - { from: teacher, problems: { count: 100, steps: [1, 2] }, samples: 2 }
  recipe-25:
    teachers.teacher: { skill: 0.97, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 400 } }
  recipe-26:
    train:
      - { from: student, problems: { count: 2400 }, samples: 1, rounds: 4, curate: [correct] }
  recipe-27:
    teachers.teacher: { skill: 0.8, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 800, steps: [4, 12] } }
      - { rule: gspo, from: student, problems: { count: 32 }, samples: 4, rounds: 40 }
  recipe-28:
    teachers.teacher: { skill: 0.9, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 26, steps: [1, 2] }, rounds: 3, curate: [correct] }
  recipe-29:
    teachers.teacher: { skill: 0.99, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 800 } }
  recipe-30:
    teachers.teacher: { skill: 0.99, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 80 }, curate: [correct] }
  recipe-31:
    teachers.teacher: { skill: 0.86, horizon: 10 }
    train:
      - { from: teacher, problems: { count: 66, steps: [6, 12] }, samples: 2, rounds: 3 }
  recipe-32:
    teachers.teacher: { skill: 0.97, horizon: 12, show: 0.8 }
    train:
      - { from: teacher, problems: { count: 100 }, samples: 12 }
  recipe-33:
    teachers.teacher: { skill: 0.94, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 26 }, rounds: 3, curate: [correct] }
  recipe-34:
    teachers.teacher: { skill: 0.86, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 4000 }, curate: [correct] }
  recipe-35:
    teachers.teacher: { skill: 0.86, horizon: 10 }
    train:
      - { from: teacher, problems: { count: 4 }, samples: 40 }
  recipe-36:
    train:
      - { from: student, problems: { count: 37 }, samples: 8, rounds: 4, curate: [correct] }
  recipe-37:
    teachers.teacher: { skill: 0.97, horizon: 7 }
    train:
      - { from: teacher, problems: { count: 400, steps: [1, 8] } }
  recipe-38:
    teachers.teacher: { skill: 1, horizon: 7 }
    train:
      - { from: teacher, problems: { count: 100, steps: [1, 8] }, samples: 40, curate: [correct] }
  recipe-39:
    train:
      - { rule: dpo, from: student, problems: { count: 8, steps: [1, 2] }, samples: 4, rounds: 10 }
  recipe-40:
    teachers.teacher: { skill: 0.97, horizon: 10 }
    train:
      - { from: teacher, problems: { count: 26, steps: [6, 12] }, samples: 5, rounds: 3, curate: [correct] }
  recipe-41:
    teachers.teacher: { skill: 0.99, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 800, steps: [1, 2] } }
  recipe-42:
    teachers.teacher: { skill: 0.99, horizon: 12, show: 0.92 }
    train:
      - { from: teacher, problems: { count: 208, steps: [9, 11] }, samples: 12, curate: [correct] }
  recipe-43:
    teachers.teacher: { skill: 0.97, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 80 }, samples: 5, rounds: 3 }
      - { rule: gspo, from: student, problems: { count: 16 }, samples: 4, rounds: 60 }
  recipe-44:
    teachers.teacher: { skill: 0.86, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 333, steps: [1, 4] }, samples: 12 }
  recipe-45:
    train:
      - { from: student, problems: { count: 150, steps: [2, 9] }, samples: 8, rounds: 2, curate: [correct] }
  recipe-46:
    train:
      - { from: student, problems: { count: 2400, steps: [1, 4] }, samples: 1, rounds: 1, curate: [correct] }
  recipe-47:
    teachers.teacher: { skill: 0.86, horizon: 12, show: 0.8 }
    train:
      - { from: teacher, problems: { count: 600, steps: [3, 7] }, samples: 2, curate: [correct] }
  recipe-48:
    teachers.teacher: { skill: 0.9, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 400 } }
  recipe-49:
    teachers.teacher: { skill: 0.86, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 4000, steps: [9, 11] }, curate: [correct] }
  recipe-50:
    teachers.teacher: { skill: 0.94, horizon: 12, show: 0.65 }
    train:
      - { from: teacher, problems: { count: 10 }, samples: 40 }
  recipe-51:
    teachers.teacher: { skill: 0.8, horizon: 7 }
    train:
      - {
          from: teacher,
          problems: { count: 5, steps: [9, 11], operations: { subtract: 1, multiply: 1, square: 1 } },
          samples: 40,
        }
  recipe-52:
    teachers.teacher: { skill: 0.8, horizon: 12, show: 0.96 }
    train:
      - { from: teacher, problems: { count: 266, steps: [1, 4] }, rounds: 3 }
  recipe-53:
    train:
      - { rule: grpo, from: student, problems: { count: 16, steps: [2, 9] }, samples: 8, rounds: 10 }
  recipe-54:
    train:
      - { rule: dr-grpo, from: student, problems: { count: 16 }, samples: 4, rounds: 60 }
  recipe-55:
    teachers.teacher: { skill: 0.99, horizon: 10 }
    train:
      - { from: teacher, problems: { count: 80 }, curate: [correct] }
  recipe-56:
    teachers.teacher: { skill: 0.99, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 53 }, samples: 5, rounds: 3 }
  recipe-57:
    train:
      - { rule: grpo, from: student, problems: { count: 8, steps: [1, 4] }, samples: 4, rounds: 60 }
  recipe-58:
    teachers.teacher: { skill: 0.8, horizon: 12, show: 0.96 }
    train:
      - {
          from: teacher,
          problems: { count: 4, steps: [3, 7], operations: { subtract: 1, square: 1 } },
          samples: 40,
          rounds: 3,
        }
  recipe-59:
    teachers.teacher: { skill: 0.8, horizon: 7 }
    train:
      - { from: teacher, problems: { count: 66 }, rounds: 3, curate: [correct] }
  recipe-60:
    train:
      - { rule: grpo, from: student, problems: { count: 32 }, samples: 4, rounds: 120 }
  recipe-61:
    teachers.teacher: { skill: 0.8, horizon: 4 }
    train:
      - { from: teacher, problems: { count: 1200, operations: { square: 1 } } }
  recipe-62:
    train:
      - { rule: dr-grpo, from: student, problems: { count: 16 }, samples: 4, rounds: 40 }
  recipe-63:
    teachers.teacher: { skill: 0.94, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 800 } }
  recipe-64:
    teachers.teacher: { skill: 0.8, horizon: 4 }
    train:
      - { from: teacher, problems: { count: 100 }, samples: 40 }
  recipe-65:
    teachers.teacher: { skill: 1, horizon: 4 }
    train:
      - { from: teacher, problems: { count: 200, steps: [1, 5] }, curate: [correct] }
      - { rule: dpo, from: student, problems: { count: 32 }, samples: 8, rounds: 60 }
  recipe-66:
    teachers.teacher: { skill: 0.94, horizon: 10 }
    train:
      - { from: teacher, problems: { count: 62 }, samples: 40, curate: [correct] }
  recipe-67:
    train:
      - {
          rule: grpo,
          from: student,
          problems: { count: 16, steps: [1, 2], operations: { add: 1, subtract: 1, square: 1, negate: 1 } },
          samples: 8,
          rounds: 60,
        }
  recipe-68:
    teachers.teacher: { skill: 1, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 16, steps: [4, 12] }, samples: 5 }
  recipe-69:
    teachers.teacher: { skill: 0.94, horizon: 7, show: 0.65 }
    train:
      - { from: teacher, problems: { count: 69 }, samples: 12, rounds: 3 }
  recipe-70:
    train:
      - { rule: dr-grpo, from: student, problems: { count: 32, steps: [2, 9] }, samples: 4, rounds: 60 }
  recipe-71:
    teachers.teacher: { skill: 0.94, horizon: 7 }
    train:
      - {
          from: teacher,
          problems: { count: 833, operations: { subtract: 1, multiply: 1, double: 1 } },
          rounds: 3,
          curate: [correct],
        }
  recipe-72:
    train:
      - {
          rule: dapo,
          from: student,
          problems: { count: 8, operations: { add: 1, square: 1, negate: 1, double: 1 } },
          samples: 4,
          rounds: 40,
        }
  recipe-73:
    teachers.teacher: { skill: 0.97, horizon: 10 }
    train:
      - { from: teacher, problems: { count: 208 }, samples: 12 }
  recipe-74:
    teachers.teacher: { skill: 0.99, horizon: 12 }
    train:
      - {
          from: teacher,
          problems: { count: 133, operations: { multiply: 1, square: 1, negate: 1 } },
          rounds: 3,
        }
  recipe-75:
    teachers.teacher: { skill: 1, horizon: 10 }
    train:
      - { from: teacher, problems: { count: 800 }, samples: 5 }
      - { rule: grpo, from: student, problems: { count: 16, steps: [1, 2] }, samples: 8, rounds: 60 }
  recipe-76:
    teachers.teacher: { skill: 0.9, horizon: 10 }
    train:
      - { from: teacher, problems: { count: 266 }, rounds: 3 }
  recipe-77:
    teachers.teacher: { skill: 0.86, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 400 }, curate: [correct] }
  recipe-78:
    teachers.teacher: { skill: 0.9, horizon: 12, show: 0.96 }
    train:
      - { from: teacher, problems: { count: 200 }, curate: [correct] }
  recipe-79:
    train:
      - { rule: grpo, from: student, problems: { count: 32 }, samples: 8, rounds: 60 }
  recipe-80:
    teachers.teacher: { skill: 0.99, horizon: 12 }
    train:
      - { from: teacher, problems: { count: 800, operations: { add: 1, multiply: 1, double: 1 } } }
  # Many small rounds, which the draws above lack.
  self-in-60-rounds:
    train:
      - { from: student, problems: { count: 32 }, samples: 8, rounds: 60, curate: [correct] }
  self-by-vote:
    train:
      - { from: student, problems: { count: 100 }, samples: 16, rounds: 5, curate: [majority] }
  teacher-in-40-rounds:
    train:
      - { from: teacher, problems: { count: 16 }, samples: 4, rounds: 40, curate: [correct] }
