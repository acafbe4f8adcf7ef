/** The words, numbers and signs of a text, each with a space after it, so that case and markup do not count. */
export function wordsOf(text: string): string {
  const words = text.toLowerCase().match(/[\u3040-\ud7af]|[a-z\u00c0-\u1fff]+|\d+|[-+/=^]/g);
  return words ? `${words.join(' ')} ` : '';
}
