// Arithmetic on whole numbers, as a language model writes it, worked out exactly.

/** A numerator and a denominator. */
type Fraction = readonly [bigint, bigint];

/** Longer than any expression for a puzzle, and short enough that nesting cannot overflow the stack. */
const MOST_TOKENS = 400;

/** The numbers and signs of a text in plain notation or LaTeX. Any other character is a token too, which no rule takes. */
export function tokensOf(text: string): string[] {
  const plain = text
    .replace(/\\(?:left|right|[,;! ()[\]])|[$`]/g, ' ')
    .replace(/\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}/g, '(($1)/($2))')
    .replace(/\\times|\\cdot|[×·x]/g, '*')
    .replace(/\\div|÷/g, '/')
    .replace(/[−–]/g, '-')
    .replace(/[[{]/g, '(')
    .replace(/[\]}]/g, ')');
  return plain.match(/\d+|\S/g) ?? [];
}

function combine([a, b]: Fraction, sign: string, [c, d]: Fraction): Fraction {
  if (sign === '*') return [a * c, b * d];
  // A division by zero leaves a denominator of zero, which every later step keeps.
  if (sign === '/') return [a * d, d === 0n ? 0n : b * c];
  return [sign === '+' ? a * d + c * b : a * d - c * b, b * d];
}

/** Whether an expression of `+ - * /` and brackets has this value, or undefined if the tokens are no expression. */
export function hasValue(tokens: readonly string[], value: number): boolean | undefined {
  let at = 0;
  function factor(): Fraction | undefined {
    const token = tokens[at++] ?? '';
    if (/^\d+$/.test(token)) return [BigInt(token), 1n];
    if (token !== '(') return undefined;
    const inside = sum();
    return tokens[at++] === ')' ? inside : undefined;
  }
  function chain(
    signs: readonly string[],
    operand: () => Fraction | undefined,
    first: Fraction | undefined,
  ): Fraction | undefined {
    let left = first;
    while (left && signs.includes(tokens[at])) {
      const [sign, right] = [tokens[at++], operand()];
      left = right && combine(left, sign, right);
    }
    return left;
  }
  const product = (): Fraction | undefined => chain(['*', '/'], factor, factor());
  const sum = (): Fraction | undefined =>
    chain(['+', '-'], product, tokens[at] === '-' ? [0n, 1n] : product());
  const result = tokens.length <= MOST_TOKENS ? sum() : undefined;
  if (!result || at !== tokens.length) return undefined;
  return result[1] !== 0n && result[0] === BigInt(value) * result[1];
}
