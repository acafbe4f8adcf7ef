import type { FieldPath } from './errors.js';
import { isRecord } from './schema.js';

/** What stands in place of a secret. It needs no escaping in a URL, in YAML or in a shell. */
export const REDACTED = 'REDACTED';

/** A shorter key is a stand-in such as "EMPTY", and looking for it would mangle ordinary words. */
const SHORTEST_ECHO = 7;

/** Names, as {@link wordsOf} spells them, whose value is a secret whatever it looks like. */
const SECRET_NAME =
  /^pass$|(?:^| )(?:pass(?:word|wd|phrase)|pwd|secret|authorization|auth|bearer|cookie|credentials?|jwt|(?:api|access|auth|secret|private|license|subscription) ?(?:keys?|token))(?: \d+| value| header)?$/;
const TOKEN_NAME = /(?:^| )token$/;
/** Names of a token in a model's vocabulary. */
const VOCABULARY_NAME =
  /(?:^| )(?:bos|eos|eot|pad|unk|sep|cls|mask|start|stop|end|first|last|next|think|thinking|answer|wait|special|per|max) token$/;
const KEY_NAME = /(?:^| )keys?$/;
/** Names of a map in which every value is part of a login. */
const LOGIN_NAME = /(?:^| )(?:auth|credentials?|secrets|cookies)$/;
const SECRET_PARAMETER = /(?:key|token|sig|signature)$|^code$/;

/** `answer`, `info.gold_2` or `finalAnswer`: what a `key` holds when it names a column. */
const COLUMN = /^_*[A-Za-z][a-z]{0,19}\d{0,2}(?:(?:[_. ]+[A-Za-z\d]|[A-Z][a-z])[a-z]{0,19}\d{0,2})*$/;
/** `<|im_end|>`, `</think>`, `[SEP]`, `####`, `Wait`, `add3` or `4+8`: what a `token` holds when it is one of a vocabulary. */
const MARKER = /^(?:<.*>|\[.*\]|[^A-Za-z\d]*|(?: ?[A-Z]| )[a-z]{1,11}[,.:]?|[a-z]{1,4}\d?|[\d+*>-]{1,5})$/s;
/** `therefore` or `step_12`: under a `token` or a `key`, as likely a setting as a secret. */
const WORD = /^[A-Za-z]{1,16}[_-]?\d{0,2}$/;

/** Keys that their issuer's prefix gives away, under any name. */
const ISSUED_KEY = /\b(?:sk-|hf_|gsk_|gh[pousr]_|github_pat_|xai-|AIza)[\w-]{20,}/g;
const AUTHORIZATION = /\b(Bearer |Authorization: (?:Basic|Token) )[\w.~+/=-]{6,}(?=$|[\n"',;)}\]])/g;
/** A password may hold any character, but digits before a slash are a port. */
const URL_PASSWORD = /(:\/\/[^\s/:"'[]*:)(?!\d+[/?#"',])[^\s"]+@(?=[\w[])/g;
/** A login without a password is itself the key. */
const URL_LOGIN = /(\bhttps?:\/\/)[^\s/:@?#"']+(?=:?@)/gi;
const URL_PARAMETER = /([?&#]([\w.-]+)=)[^\s&#"'<>,)}]+/g;
/** An option as YAML, JSON or a flag writes it: `{ token: abc }`, `"token":"abc"`, `a.token=abc`, `--token abc`. */
const WRITTEN_OPTION =
  /((?:^|[{,])[ \t]*(?:- )?["']?([a-z][\w.-]*|[A-Z]\w*[_-][\w-]+)["']?:[ \t]*|(?<![^\s"'])([\w.-]+)=|(?<!\S)--([\w-]*(?:key|token|password|secret)) )("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s,{}[\]"']+(?=[ \t]*(?:$|[,}\]#"']|--)))/gm;

/** `X-Api-Key`, `apiKey` and `API_KEY` all end in "api key". */
function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .replace(/[^A-Za-z\d]+/g, ' ')
    .trim()
    .toLowerCase();
}

function isSecretOption(name: string, value: string): boolean {
  const words = wordsOf(name);
  if (/^(?:|true|false|null|none)$/.test(value)) return false;
  if (SECRET_NAME.test(words)) return true;
  if (TOKEN_NAME.test(words)) return !VOCABULARY_NAME.test(words) && !MARKER.test(value);
  return KEY_NAME.test(words) && !COLUMN.test(value);
}

function redactText(text: string): string {
  return text
    .replace(URL_PASSWORD, `$1${REDACTED}@`)
    .replace(URL_LOGIN, `$1${REDACTED}`)
    .replace(URL_PARAMETER, (all, start: string, name: string) =>
      SECRET_PARAMETER.test(wordsOf(name)) || SECRET_NAME.test(wordsOf(name)) ? start + REDACTED : all,
    )
    .replace(AUTHORIZATION, `$1${REDACTED}`)
    .replace(ISSUED_KEY, REDACTED)
    .replace(WRITTEN_OPTION, (all, start: string, key?: string, path?: string, flag?: string, value = '') => {
      const quote = /^["']/.exec(value)?.[0] ?? '';
      const secret = isSecretOption(key ?? path ?? flag ?? '', quote ? value.slice(1, -1) : value);
      return secret ? start + quote + REDACTED + quote : all;
    });
}

/** A text or number as it may be shown. The items of a list go by the list's name. */
function redactAt(path: FieldPath, value: string | number): string | number {
  const [name = '', parent = ''] = path.filter((key) => typeof key === 'string').reverse();
  if (typeof value === 'number') return /pass(?:word|wd)$|api ?key$/.test(wordsOf(name)) ? REDACTED : value;
  const isLogin = name !== 'use' && value !== '' && LOGIN_NAME.test(wordsOf(parent));
  return isLogin || isSecretOption(name, value) ? REDACTED : redactText(value);
}

/** A copy of a JSON value in which `change` has replaced every text and number. Keys keep their order. */
export function mapLeaves<T>(
  value: T,
  change: (path: FieldPath, leaf: string | number) => unknown,
  path: FieldPath = [],
): T {
  if (typeof value === 'string' || typeof value === 'number') return change(path, value) as T;
  if (Array.isArray(value)) return value.map((item, index) => mapLeaves(item, change, [...path, index])) as T;
  if (!isRecord(value) || ![Object.prototype, null].includes(Object.getPrototypeOf(value))) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, mapLeaves(item, change, [...path, key])]);
  return Object.fromEntries(entries);
}

/**
 * A copy of a JSON value or a text with {@link REDACTED} in place of each password in a URL, key in a query, and
 * option that holds a key or token. A second call changes nothing more. It is meant for settings and messages: in a
 * user's data, what reads like a secret may be the subject.
 *
 * @param settings - Options whose keys `value` may repeat in words of its own, as a server's complaint does.
 */
export function withoutSecrets<T>(value: T, settings?: unknown): T {
  const keys: string[] = [];
  mapLeaves(settings, (path, leaf) => {
    if (redactAt(path, leaf) === REDACTED && String(leaf).length >= SHORTEST_ECHO) keys.push(String(leaf));
  });
  const withoutKeys = (text: string): string =>
    keys.reduce((rest, key) => rest.replaceAll(key, REDACTED), text);
  return mapLeaves(value, (path, leaf) =>
    redactAt(path, typeof leaf === 'string' ? withoutKeys(leaf) : leaf),
  );
}

/**
 * A copy of a JSON value in which each text that holds a secret, such as a URL with a password, is replaced whole.
 *
 * @param replace - Gives what stands in its place, from its path and the text itself.
 */
export function replaceSecrets<T>(value: T, replace: (path: FieldPath, secret: string) => unknown): T {
  return mapLeaves(value, (path, leaf) =>
    leaf === REDACTED || redactAt(path, leaf) !== leaf ? replace(path, String(leaf)) : leaf,
  );
}

/**
 * Like {@link withoutSecrets}, for a hash that tells runs apart. A word under a `token` or a `key` stays, since if it is a
 * setting after all, a change to it must not be given the old results.
 */
export function withoutCertainSecrets<T>(value: T): T {
  return mapLeaves(value, (path, leaf) => {
    const words = wordsOf(String(path.findLast((key) => typeof key === 'string') ?? ''));
    const isDoubtful = !SECRET_NAME.test(words) && (TOKEN_NAME.test(words) || KEY_NAME.test(words));
    return isDoubtful && WORD.test(String(leaf)) ? leaf : redactAt(path, leaf);
  });
}
