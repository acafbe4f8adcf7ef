import type { Decoder } from '@reasonlab/core/internal';

/** Decodes a stream to text with plain newlines. */
export async function* decodeStream(chunks: AsyncIterable<Buffer>, decode: Decoder): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const chunk of chunks) {
    const whole = decode(chunk, true);
    if (whole === '') continue;
    const text = afterReturn && whole[0] === '\n' ? whole.slice(1) : whole;
    afterReturn = whole.endsWith('\r');
    yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  }
  yield ending(decode);
}

/** A file that ends inside a character was cut off. Its last row is then a bad one, and the others stand. */
function ending(decode: Decoder): string {
  try {
    return decode(new Uint8Array());
  } catch {
    throw new CutCharacter();
  }
}

/** Thrown when text ends in the middle of a character. */
export class CutCharacter extends Error {}
