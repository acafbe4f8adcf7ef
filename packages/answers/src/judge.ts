import { labelled } from './choice.js';
import type { Answer } from './claim.js';
import { isSameAnswer } from './equal.js';
import { normalize } from './normalize.js';
import { optionNamed, optionsOf } from './options.js';
import { orderCounts } from './order.js';
import { restatementOf } from './restatement.js';
import { isOtherUnitThanAsked } from './units.js';

type Said = Omit<Answer, 'found'>;

/** A letter with the rest of its sentence, which may be its option's text. */
function withOptionText({ text, after }: Said): string {
  if (!after || !/^[A-J]$/.test(text)) return text;
  const whole = normalize(text + after.split(/\n|(?<=.)\. /)[0]);
  return labelled(whole) ? whole : text;
}

/** Whether an answer is the gold, in the light of the question: its options, the unit that it asks for and the order. */
export function matchesGold(answer: Said, gold: string, question: string): boolean {
  const options = optionsOf(question);
  const right = optionNamed(gold, options);
  const chosen = right && optionNamed(withOptionText(answer), options);
  if (right && chosen !== undefined) return chosen === right;

  const matches = ({ text, beside }: Said): boolean =>
    isSameAnswer(text, gold, beside, () => orderCounts(text, gold, question, answer.lead)) &&
    !isOtherUnitThanAsked(beside ? `${text} ${beside}` : text, gold, question);
  if (matches(answer)) return true;
  const restated = restatementOf(answer);
  if (restated) return matches(restated);
  const whole = withOptionText(answer);
  return whole !== answer.text && matches({ text: whole });
}
