// Node's own TextDecoder reads Windows-1252 as Latin-1 in some releases, which loses the euro sign and curly quotes.
// This entry point has every encoding in Node, and adds no tables to a browser's bundle.
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { InputError, type Place } from './errors.js';

/** Turns a file's bytes into text, whole or, with `more`, a piece at a time. */
export type Decoder = (bytes: Uint8Array, more?: boolean) => string;

/**
 * Starts to decode a file. Nothing is guessed: a few bytes above 127 are valid text in most legacy encodings.
 *
 * @param start - The file's first bytes. A byte order mark there settles the encoding.
 * @param options - `encoding` is that of a file without a mark. `remedy` ends the error for bytes that are not valid in it.
 */
export function startDecoding(
  start: Uint8Array,
  {
    encoding = 'utf-8',
    remedy = 'Save it as UTF-8',
    ...place
  }: { encoding?: string; remedy?: string } & Place = {},
): Decoder {
  const name = getBOMEncoding(start) ?? normalizeEncoding(encoding);
  if (!name || name === 'replacement')
    throw new InputError(
      `"${encoding}" is not an encoding that can be read, such as windows-1252 or utf-16le`,
      place,
    );
  const decoder = new TextDecoder(name, { fatal: true });
  return (bytes, more = false) => {
    try {
      return decoder.decode(bytes, { stream: more });
    } catch {
      const cause =
        name === 'utf-8' ? ', as when Windows or a spreadsheet saves it as "ANSI" (Windows-1252)' : '';
      throw new InputError(`this is not ${name.toUpperCase()} text${cause}. ${remedy}`, place);
    }
  };
}

/** Decodes a whole file of UTF-8, or of UTF-16 with a byte order mark, to a string with plain newlines. */
export function decodeText(bytes: Uint8Array, file?: string): string {
  const text = startDecoding(bytes, { file })(bytes);
  if (text.includes('\0'))
    throw new InputError(
      'this is not a text file, or is UTF-16 without a byte order mark. Save it as UTF-8',
      { file },
    );
  return text.replace(/\r\n?/g, '\n');
}

/** Makes text safe for a terminal: control and direction characters, but newline and tab, are spelt out. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}
