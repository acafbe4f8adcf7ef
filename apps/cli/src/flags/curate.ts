import { type Command, Option } from 'commander';
import { numberFlag, repeatable, wholeNumberFlag } from '../arguments.js';
import { addEncodingFlag, addFieldFlags } from '../field-flags.js';

const FORMATS = [
  'sft',
  'prompt-completion',
  'preference',
  'unpaired',
  'stepwise',
  'prompts',
  'sharegpt',
  'verl',
];

/** Adds `curate` and its flags. */
export function addCurateCommand(program: Command): void {
  const curate = program
    .command('curate')
    .summary('curate traces into training data')
    .description('Filter, mix and order traces, and write them as training data with a data card.')
    .argument('<files...>', 'traces: JSON Lines, JSON, CSV, TSV or Parquet, or a folder that `solve` wrote')
    .requiredOption(
      '--out <file>',
      'the file to write (.jsonl, .jsonl.gz or .parquet), or DIR/ for a data set folder',
    )
    .option('--use <part>', 'a strategy: a name, a file or inline YAML; may be repeated', repeatable)
    .option('--recipe <file>', "a list of strategies, like an experiment's `curate:`; it runs before --use")
    .addOption(new Option('--format <name>', 'the layout to write').choices(FORMATS).default('sft'))
    .option('--seed <n>', 'picks another sample and split', wholeNumberFlag(0), 0)
    .option('--validation <share>', 'write this share of the problems to a second file', numberFlag)
    .option('--rejected <file>', 'write the dropped rows, with reasons')
    .option('--keep <name>', 'pass a column of the input through; may be repeated', repeatable)
    .option('--system <text>', "the system prompt of every row; '' removes it")
    .option(
      '--tokenizer <name>',
      'count lengths in tokens: a tokenizer.json, or a model on the Hugging Face hub',
    )
    .addOption(
      new Option(
        '--pairs <kind>',
        'for preference: no-wrong, the default, also ranks by score but never chooses a wrong reply; any may',
      ).choices(['no-wrong', 'right-wrong', 'any']),
    )
    .option('--task <part>', "verify each reply with this task's checker, in place of a gold")
    .option('--keep-truncated', 'let a reply that a token limit cut off be imitated or chosen')
    .option(
      '--margin <gap>',
      'for preference: the least gap in score for a pair that is ranked by it',
      numberFlag,
    )
    .addOption(
      new Option(
        '--correct-by <source>',
        "auto, the default, grades against the gold, and takes the file's label where there is none",
      ).choices(['auto', 'gold', 'label']),
    )
    .addOption(
      new Option('--label-meaning <kind>', 'what step labels judge, if the file does not say').choices([
        'method',
        'value',
      ]),
    )
    .addHelpText(
      'after',
      '\nExample:\n  reasonlab curate traces.jsonl --use correct --use dedupe --format sft --out train.jsonl\n\n`reasonlab list` shows the strategies.',
    )
    .action(async (files, flags) => (await import('../commands/curate.js')).curate(files, flags));
  addEncodingFlag(curate);
  addFieldFlags(curate, [
    'question',
    'context',
    'choices',
    'completion',
    'thinking',
    'gold',
    'id',
    'teacher',
    'correct',
    'score',
    'difficulty',
  ]);
}
