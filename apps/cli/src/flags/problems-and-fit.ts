import type { Command } from 'commander';
import { wholeNumberFlag } from '../arguments.js';
import { addEncodingFlag, addFieldFlags } from '../field-flags.js';

/** Adds the commands that connect the simulated world with real models. */
export function addProblemsAndFit(program: Command): void {
  program
    .command('problems')
    .summary("write a task's problems, or simulated traces, as text")
    .description(
      "Write the world's or a task's problems as a question set, or with --teacher a simulated model's traces.",
    )
    .requiredOption('--count <n>', 'how many problems', wholeNumberFlag(1))
    .option('--out <file>', 'the JSON Lines file to write (default: standard output)')
    .option(
      '--task <name>',
      "chains, addition, path, countdown or your own file; rows gain a network's prompt",
    )
    .option('--steps <range>', 'steps per problem: a number or a range; a --task has its own default', '1-12')
    .option('--operations <yaml>', "weights by operation, such as '{add: 3, square: 1}' (default: equal)")
    .option('--seed <n>', 'picks another set of problems', wholeNumberFlag(0), 0)
    .option('--teacher <yaml>', "a model such as '{skill: 0.97, horizon: 12}', or student for the default")
    .option('--samples <k>', "the teacher's attempts per problem (default: 1)", wholeNumberFlag(1))
    .addHelpText('after', '\nExample:\n  reasonlab problems --count 500 --steps 1-8 --out problems.jsonl')
    .action(async (flags, command) => {
      const steps = command.getOptionValueSource('steps') === 'default' ? undefined : flags.steps;
      await (await import('../commands/problems.js')).problems({ ...flags, steps });
    });
  const fit = program
    .command('fit')
    .summary("estimate a simulated model from a real model's traces")
    .description(
      'Estimate skills, horizon and decay from worked answers to world problems, and test the fit.',
    )
    .argument('<file>', 'traces in any layout that grade reads, or the folder that solve wrote')
    .option('--out <file>', 'the HTML report (default: beside the traces, ending in .fit.html)')
    .action(async (file, flags) => (await import('../commands/fit.js')).fit(file, flags));
  addEncodingFlag(fit);
  addFieldFlags(fit, ['question', 'completion', 'thinking']);
}
