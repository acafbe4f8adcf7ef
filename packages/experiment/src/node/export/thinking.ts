// Whether a model will think at length before it answers, as far as can be told without loading it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const THINKING_TAG = /<\/?think>|\[THINK\]|<\|channel\|>analysis|enable_thinking/;
/** Qwen3's models think, except those that say otherwise. */
const THINKING_NAME =
  /(?<!no-?)think|reason|\br1\b|qwq|gpt-oss|magistral|smollm3|qwen3(?!.*(?:base|instruct|coder))/i;

/** Goes by a folder's chat template, and by the name of a model on the hub. */
export function seemsToThink(model: string): boolean {
  if (!existsSync(model)) return THINKING_NAME.test(model);
  const read = (name: string): string =>
    existsSync(join(model, name)) ? readFileSync(join(model, name), 'utf8') : '';
  // Models that do not think may still have the tags in the vocabulary, which the tokenizer's config lists too.
  const template =
    read('chat_template.jinja') || /"chat_template":.*/.exec(read('tokenizer_config.json'))?.[0];
  return THINKING_TAG.test(template ?? '');
}
