/** Which field of a row holds what. Letter case is free, and `a.b` reaches into an object. */
export interface FieldNames {
  /** What identifies the row. */
  id?: string;
  /** The problem that the model was given. */
  question?: string;
  /** The reference answer, or a worked solution that ends in it. */
  gold?: string;
  /** The model's reply, or a list of replies. */
  completion?: string;
  /** Reasoning that is stored apart from the reply. */
  thinking?: string;
  /** The name of the model that wrote the reply. */
  teacher?: string;
  /** A label that says whether the reply is right. */
  correct?: string;
  /** A number that rates the reply, such as a reward model's. */
  score?: string;
  /** A number that is higher for harder problems. */
  difficulty?: string;
  /** A passage or other text that goes before the question. */
  context?: string;
  /** The options of a multiple-choice question, which go after it. */
  choices?: string;
}

function names(text: string): readonly string[] {
  return text.split(/\s+/);
}

/** The usual names of each field, the most trusted first. */
export const USUAL_NAMES = {
  id: names('id uuid uid unique_id question_id problem_id task_id qid idx'),
  question: names('question problem instruction prompt query question_text problem_statement input'),
  gold: names(`gold gold_answer expected_answer ground_truth ground_truth_answer gtruth_answer gt_answer gt
    reward_model.ground_truth correct_answer reference_answer final_answer answer_key answer target expected
    reference ground_truth_solution solution label gts answer_index answer_idx correct_option cop`),
  completion: names(`completion completions generation generations generated_solution generated_text response
    responses full_model_response full_response model_response model_output model_answer output outputs message_content
    deepseek_solution deepseek_attempt attempt prediction predictions predict reply steps resps`),
  thinking: names(`thinking reasoning reasoning_content message_thinking thought thoughts reasoning_trace
    deepseek_reasoning deepseek_thinking_trajectory thinking_trajectories chain_of_thought cot complex_cot
    rationale`),
  teacher: names('teacher model model_name generator generation_model'),
  correct: names('correct is_correct correctness correctness_math_verify verdict'),
  score: names('score scores reward rewards reward_score rm_score'),
  difficulty: names('difficulty level'),
  messages: names('messages conversations conversation'),
  system: names('system system_prompt'),
  input: names('input'),
  history: names('history'),
  choices: names('choices options answer_choices endings'),
  context: names('context passage body story article paragraph background scenario premise'),
  tools: names('tools'),
  finishReason: names(`finish_reason finish_reasons stop_reason done_reason meta_info.finish_reason
    details.finish_reason response_metadata.finish_reason`),
  truncated: names('truncated is_truncated'),
  stepLabels: names('step_labels'),
  faultless: names('faultless'),
  // Only a tool's layout has these.
  otherGolds: [],
} as const;

/** What a field can be for. */
export type Role = keyof typeof USUAL_NAMES;

/** A name without what people vary: letter case, spaces, underscores and other punctuation. */
export function simplify(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

const ALL_USUAL = new Set(Object.values(USUAL_NAMES).flat().map(simplify));

export function isUsualName(name: string): boolean {
  return ALL_USUAL.has(simplify(name));
}
