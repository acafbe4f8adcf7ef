import { readBox } from '@reasonlab/answers/internal';

const TAGGED = /<answer>((?:(?!<answer>).)*?)<\/answer>/gis;
const STATED = /\banswer\b\**(?: is\b:?|:)\**\s*(.+)/gi;

/**
 * The last answer that a reply marks, just as it is written. The grader would shorten a sum to its result, which is of
 * no use to a checker of the working.
 */
export function markedText(
  reply: string,
): { text: string; found: 'tagged' | 'boxed' | 'stated' } | undefined {
  const tagged = [...reply.matchAll(TAGGED)].at(-1)?.[1];
  const within = tagged ?? reply;
  const box = within.lastIndexOf('\\boxed{');
  if (box >= 0) return { text: readBox(within, box + '\\boxed'.length).content ?? '', found: 'boxed' };
  if (tagged !== undefined) return { text: tagged.trim(), found: 'tagged' };
  const stated = [...reply.matchAll(STATED)].at(-1)?.[1];
  return stated === undefined
    ? undefined
    : { text: stated.replace(/^\*\*|\**\.?\**\s*$/g, ''), found: 'stated' };
}
