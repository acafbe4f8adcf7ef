// Stages as the arguments of TRL's SFTConfig and GRPOConfig.
import { join } from 'node:path';
import { makeFolder } from '@reasonlab/core/internal/node';
import { writeRows } from '@reasonlab/datasets';
import type { Job, StageSummary } from './folder.js';
import { graderFlags } from './grader-flags.js';
import { type PolicyGradient, policyGradientOf } from './policy-gradient.js';
import type { Recipe, RecipeStage } from './recipe.js';
import type { TrainingSource } from './source.js';

const LOSS_TYPES = { 'trace-mean': 'grpo', 'step-mean': 'dapo', constant: 'dr_grpo' };
const TRL_EPSILON = 1e-4;
/** The most sequences in one forward pass. */
const DEVICE_BATCH = { tiny: 256, large: 8 };

function optimizerArguments(stage: RecipeStage, source: TrainingSource, warmupSteps: number): object {
  const { schedule, weightDecay, maxGradientNorm } = stage.settings.optimizer;
  const betas = source.betas(stage);
  return {
    learning_rate: source.learningRate(stage),
    // `constant` alone would ignore the warm-up.
    lr_scheduler_type: schedule === 'constant' && warmupSteps > 0 ? 'constant_with_warmup' : schedule,
    warmup_steps: warmupSteps,
    adam_beta1: betas[0],
    adam_beta2: betas[1],
    weight_decay: weightDecay,
    max_grad_norm: maxGradientNorm,
  };
}

function lossArguments(rule: PolicyGradient, { settings: { samples }, note, refuse }: RecipeStage): object {
  const leaveOneOut = rule.baseline === 'leave-one-out' ? samples / (samples - 1) : 1;
  if (rule.isCispo && rule.aggregation !== 'step-mean')
    refuse(['rule', 'aggregation'], "TRL's CISPO has only `step-mean`");
  if (leaveOneOut !== 1 && rule.scaling !== 'none')
    note(
      ['rule', 'baseline'],
      `TRL subtracts the group's mean, which makes every advantage ${samples - 1}/${samples} of that here.`,
    );
  if (rule.scaling !== 'none' && rule.epsilon !== TRL_EPSILON)
    note(['rule', 'epsilon'], `TRL's is fixed at ${TRL_EPSILON}.`);
  if (rule.dynamicSampling)
    note(
      [],
      'TRL has no dynamic sampling. Groups of equal rewards stay in the batch with no advantage, and none are drawn in their place.',
    );
  if (rule.entropyBonus !== 0)
    note(
      ['rule', 'coefficient'],
      "TRL takes the exact entropy's mean over all tokens, where ours is sampled.",
    );
  if (rule.dropsTruncated)
    note(
      ['curate'],
      "TRL leaves attempts that were cut off out of the loss, but they still count in their group's baseline.",
    );
  return {
    loss_type: rule.isCispo ? 'cispo' : LOSS_TYPES[rule.aggregation],
    scale_rewards: rule.scaling,
    // A reward less the others' mean is n / (n - 1) times that reward less the mean of all n.
    reward_weights: [rule.scaling === 'none' ? leaveOneOut : 1],
    importance_sampling_level: rule.ratio === 'step' ? 'token' : 'sequence',
    epsilon: rule.clipLow,
    epsilon_high: rule.isCispo ? 1 + rule.clipHigh : rule.clipHigh,
    beta: rule.beta,
    use_bias_correction_kl: rule.klBiasCorrection,
    entropy_coef: rule.entropyBonus,
    mask_truncated_completions: rule.dropsTruncated,
    num_iterations: rule.updates,
  };
}

async function grpoStage(stage: RecipeStage, source: TrainingSource, file: string) {
  const rule = policyGradientOf(stage);
  const { problems, samples, temperature, optimizer } = stage.settings;
  const steps = rule.rounds * rule.updates;
  stage.reserveRows(problems.count * rule.rounds);
  if (source.isLarge)
    stage.note(
      [],
      'with `train.py --vllm`, TRL multiplies the loss by importance weights; README.md lists them.',
    );
  const settings = {
    max_steps: steps,
    num_generations: samples,
    temperature,
    max_completion_length: source.maxTokens(stage),
    shuffle_dataset: false,
    disable_dropout: true,
    ...lossArguments(rule, stage),
    ...optimizerArguments(stage, source, Math.ceil(optimizer.warmup * rule.rounds) * rule.updates),
  };
  const rows = await writeRows(file, source.prompts(stage, rule.rounds));
  return { trainer: 'GRPOTrainer', rows, steps, batch: problems.count * samples, settings };
}

async function sftStage(stage: RecipeStage, source: TrainingSource, file: string) {
  const { name } = stage.prepared.rule;
  if (name !== 'distill')
    stage.refuse(['rule'], `"${name}" cannot be exported; of the rules that imitate, only distill can`);
  const rows = await source.writeTraces(stage, file);
  if (rows === 0) stage.refuse(['curate'], 'it keeps no trace, so there is nothing to train on');
  const { epochs = 1, batch = rows, shuffle, warmup } = stage.settings.optimizer;
  const steps = epochs * Math.ceil(rows / batch);
  const settings = {
    num_train_epochs: epochs,
    train_sampling_strategy: shuffle ? 'random' : 'sequential',
    completion_only_loss: true,
    // TRL would cut traces at 1,024 tokens, and their answers with them.
    max_length: null,
    ...optimizerArguments(stage, source, Math.ceil(warmup * steps)),
  };
  return { trainer: 'SFTTrainer', rows, steps, batch, settings };
}

/** Writes a recipe's data into `draft`, and gives the rest of the folder. */
export async function trlJob(recipe: Recipe, source: TrainingSource, draft: string): Promise<Job> {
  const flags = graderFlags(recipe, draft, source.task);
  const [stages, summaries, tests]: [object[], StageSummary[], object[]] = [[], [], []];
  makeFolder(join(draft, 'data'));
  for (const stage of recipe.stages) {
    const [{ name }, { rule }, data] = [stage, stage.prepared, `data/${stage.name}.jsonl`];
    const { trainer, rows, steps, batch, settings } = await (rule.onPolicy ? grpoStage : sftStage)(
      stage,
      source,
      join(draft, data),
    );
    const grader = rule.onPolicy ? await flags.forStage(stage) : undefined;
    stages.push({ name, trainer, data, grader, batch, settings });
    summaries.push({ name, rule: rule.name, trainer, rows, steps });
  }
  for (const [index, { rows, ...test }] of source.tests.entries()) {
    const data = index === 0 ? 'data/test.jsonl' : `data/test-${index}.jsonl`;
    await writeRows(join(draft, data), [rows]);
    tests.push({ ...test, data });
  }
  const { isLarge, model, imitatesThinking } = source;
  const config = {
    model,
    thinking: imitatesThinking || null,
    seed: recipe.seed % 2 ** 32,
    deviceBatch: DEVICE_BATCH[isLarge ? 'large' : 'tiny'],
    samplingBatch: null,
    settings: {
      bf16: isLarge,
      activation_checkpointing: isLarge,
      logging_steps: 1,
      save_steps: 100,
      save_total_limit: 1,
      report_to: 'none',
    },
    stages,
    evaluate: { grader: await flags.forTest(), sets: tests },
  };
  return { config, stages: summaries };
}
