/** The letter of an option, and the words that follow it as the option's own. */
export interface Choice {
  readonly letter: string;
  readonly words: string;
}

const LABELLED =
  /^(?:(?:[Oo]ption|[Cc]hoice) )?(?:\( ?([A-Ja-j]) ?\)|([A-J])(?:\)|$|(?=\. | ?: | ?:[A-Za-z]{2}| [-–] | ?—| \()))(?:$|(?:[.:]| ?[-–—:])? +|(?<!\))[—:])(.*)$/;
/** The D of "vitamin D" is a word. That of "or D", "D) base" and "D is right too" is another option. */
const OTHER_OPTION =
  /^(?:or|and|[-+*/^=&]) |^(?:wrong|incorrect|wait)\b|(?:^|[,;/&(]|\b(?:is|or|and|maybe|possibly|perhaps|also|option|choice)) ?\(?[A-J]\b(?!'| (?!is\b|or\b|and\b|too\b|also\b)[a-z])|\([A-J]\)| [A-J](?:\)|[.:] | - )/;

/** Reads "B", "(B) 12" or "B: a weak acid", whatever the words are. */
export function labelled(text: string): Choice | undefined {
  const match = LABELLED.exec(text);
  if (!match) return undefined;
  return { letter: (match[1] ?? match[2]).toUpperCase(), words: match[3].replace(/^\(([^()]*)\)$/, '$1') };
}

/** Like {@link labelled}, if the words bring in no other option. */
export function soleChoice(text: string): Choice | undefined {
  const choice = labelled(text);
  return choice && !OTHER_OPTION.test(choice.words.replace(/^both [A-J] and [A-J]$/i, ''))
    ? choice
    : undefined;
}
