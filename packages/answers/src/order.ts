// Order counts in a list, unless the question or the gold makes it a set.

const ANY_ORDER = /\b(?:any order|order (?:does not|doesn't) matter|no particular order)/;
/** The last pattern is for a question that names what each place holds: "find x and y". */
const ASKS_FOR_ORDER =
  /\b(?:(?<!in )order|in order(?! to| for)|sort|(?:re)?arrang|rank|revers|alphabeti|chronolog|(?:a|de)scending|(?:in|de)creasing|sequence|respectively|the next|path\b|route|moves\b|system|coordinates|first|as they|(?<!ed |ble )by |from \w+ to\b|the \w+ and the\b|\w+est to\b|least to\b)|\b[a-z],? and [a-z]\b(?! [a-z]{2})/;
const ASKS_FOR_SET =
  /\b(?:all|every|set of|solve|solutions|roots|zero(?:e)?s|(?:eigen)?values|factors|divisors|primes|prime numbers|intercepts|asymptotes|modes|which|who|name|select|list|what are|separated by commas)\b/;
/** Braces, ±, "or", or one unknown with several values. */
const SET_NOTATION = /^\W*(?:left)?\\?\{.*\}\W*$|\\pm|±|\bor\b|^[a-z] ?=/;
const OPTION_LETTERS =
  /^(?:[Oo]ptions? )?\(?[A-J]\)?(?:(?:,? (?:and|&) |, ?| ?(?=\())\(?[A-J]\)?)+$|^A?B?C?D?E?F?G?H?I?J?$/;

/** Whether a list is written as a set. Several options are one, and so are values that each have their name. */
function isWrittenAsSet(list: string): boolean {
  return SET_NOTATION.test(list) || OPTION_LETTERS.test(list) || /=.*=/.test(list);
}

/**
 * Whether a list must have the gold's order.
 *
 * @param lead - The words before the answer in the reply. They stand in for a question that is not known: "The roots are".
 */
export function orderCounts(answer: string, gold: string, question: string, lead = ''): boolean {
  const asked = question.toLowerCase();
  if (ANY_ORDER.test(asked) || /^\W*(?:left)?\\\{|\\pm|±|=.*=/.test(gold)) return false;
  if (ASKS_FOR_ORDER.test(asked)) return true;
  if (isWrittenAsSet(gold) || ASKS_FOR_SET.test(asked) || /\\pm|±|=.*=/.test(answer)) return false;
  if (question) return true;
  const said = lead.toLowerCase();
  if (ASKS_FOR_ORDER.test(said)) return true;
  return !(
    SET_NOTATION.test(answer) ||
    ASKS_FOR_SET.test(said) ||
    / and /.test(gold) ||
    /\bare $/.test(said)
  );
}
