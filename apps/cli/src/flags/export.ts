import { type Command, Option } from 'commander';
import { repeatable } from '../arguments.js';
import { addEncodingFlag, addFieldFlags } from '../field-flags.js';

/** Adds the command that hands a recipe over to a trainer in Python. */
export function addExportCommand(program: Command): void {
  const command = program
    .command('export')
    .summary('write a recipe as a training run for TRL or verl')
    .description(
      "Write a folder in which `python train.py` runs an experiment's recipe: on its own network and task, or with --model and --data on a real model.",
    )
    .argument('<experiment>', 'a YAML or JSON file, or the name of a study')
    .addOption(
      new Option('--to <trainer>', 'the library that trains').choices(['trl', 'verl']).default('trl'),
    )
    .requiredOption('--out <dir>', 'the folder to write')
    .option('--arm <name>', 'the arm to export (default: the first)')
    .option('--set <path=value>', 'override a setting by dotted path; may be repeated', repeatable)
    .option('--model <name>', 'a Hugging Face model, by name or folder, in place of the network')
    .option('--data <file>', 'with --model: questions with gold answers, and traces for a distill stage')
    .option('--test-data <file>', 'with --model: questions to test on (default: a fifth of --data at most)')
    .option('--instruction <text>', 'with --model: follows each question (default: asks for a boxed answer)')
    .addHelpText(
      'after',
      '\nExample:\n  reasonlab export experiment.yaml --to trl --out job --model Qwen/Qwen3-0.6B --data gsm8k.jsonl',
    )
    .action(async (file, flags) => (await import('../commands/export.js')).exportRecipe(file, flags));
  addEncodingFlag(command);
  addFieldFlags(command, [
    'question',
    'context',
    'choices',
    'completion',
    'thinking',
    'gold',
    'teacher',
    'correct',
    'score',
    'difficulty',
  ]);
}
