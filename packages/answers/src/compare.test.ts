import { expect, test } from 'vitest';
import { answerKey, answersEqual, grade, readGold } from './index.js';
import { voteKey } from './key.js';

const r = String.raw;

/** Each row holds spellings of one answer, and no two rows are equal. */
const CLASSES = [
  ['18', '18.0', '018', '18 eggs', 'x = 18', r`\frac{36}{2}`, r`\sqrt{2}\sqrt{162}`, 'eighteen'],
  ['19', '$19.00', '19 dollars'],
  ['20', r`20^\circ`, '20 degrees'],
  ['3/4', '0.75', r`\dfrac34`, '¾', r`\frac{6}{8}`, r`\sin^2 60^\circ`],
  ['1/3', r`0.\overline{3}`, '3^{-1}'],
  ['0.333'],
  ['0', r`\sin\pi`, '-0'],
  ['10^{-12}', '1e-12'],
  ['-2', r`\sqrt[3]{-8}`, '−2', r`\log_2 \frac14`, r`\lfloor -1.5 \rfloor`],
  ['120', '5!', r`\binom{10}{3}`, '10 dozen'],
  ['58500', '58,500', r`58,\!500`, r`5.85 \times 10^4`],
  ['2^{100}', '4^{50}', '1267650600228229401496703205376'],
  ['2^{100}+1'],
  ['3 3/4', r`3\frac{3}{4}`, '3.75'],
  ['33/4'],
  [r`\frac{\sqrt3}{3}`, r`1/\sqrt{3}`, '1/√3', 'sqrt(3)/3'],
  [r`\pi`, 'π', 'pi'],
  ['3.14159'],
  ['2i', '(1+i)^2', r`\sqrt{-4}`],
  ['6 - 5i', '-5i + 6'],
  ['(x+1)^2', 'x^2+2x+1', 'x² + 2x + 1', 'f(x) = (1 + x)**2'],
  ['(y+1)^2'],
  ['|x|', r`\sqrt{x^2}`],
  ['x'],
  ['|x-30|', '|30-x|'],
  ['30-x'],
  [r`\lceil n/2 \rceil`, r`\lfloor (n+1)/2 \rfloor`],
  [r`\lfloor n/2 \rfloor + 1`],
  ['2 hours', '120 minutes', '1 hour 60 minutes'],
  ['7 cm', r`70\text{ mm}`],
  ['7 km'],
  ['45 cents', '$0.45'],
  ['$45'],
  ['(2, 6)', 'x > 2 and x < 6', r`(0, 6) \cap (2, 9)`],
  [r`\cot x`, r`\frac{\cos x}{\sin x}`],
  ['5x - 7y + 4 = 0', '14y = 10x + 8'],
  ['x < 5', '5 > x', r`(-\infty, 5)`],
  [r`x \le 5`, '(-∞, 5]'],
  ['(12,102)', r`\left(12, 102\right)`, r`\begin{pmatrix} 12 \\ 102 \end{pmatrix}`],
  ['(102,12)'],
  ['12102'],
  [r`(-\infty,2)\cup(3,\infty)`, 'x > 3 or x < 2'],
  [r`1 \pm \sqrt2`, r`x = 1-\sqrt2, x = 1+\sqrt2`, r`\{1+\sqrt2, 1-\sqrt2\}`],
  ['a = 1, b = 2', 'b = 2 and a = 1'],
  ['a = 2, b = 1'],
  [r`\begin{pmatrix}1&2\\3&4\end{pmatrix}`, r`\begin{bmatrix} 1 & 2 \\ 3 & 8/2 \end{bmatrix}`],
  [r`\begin{pmatrix}1&3\\2&4\end{pmatrix}`],
  ['52_8', '52_{8}', '52 base 8', '52₈'],
  ['52_9'],
  ['7:15 pm', r`7:15 \text{ p.m.}`, '07:15PM'],
  ['7:15 am'],
  ['yes', 'Yes.', 'true', r`\text{True}`],
  ['no', 'FALSE'],
  ['C', '(C)', r`\text{(C)}`, '(c)', 'Option C'],
  ['east', r`\text{East}`],
  ['seat'],
  [r`\infty`, 'infinity'],
  [r`-\infty`],
];

test.each(CLASSES)('the spellings of %s are equal and share a key', (...spellings) => {
  for (const answer of spellings) {
    expect(answerKey(answer), answer).toBe(answerKey(spellings[0]));
    for (const gold of spellings) expect(answersEqual(answer, gold), `${answer} = ${gold}`).toBe(true);
  }
});

test('different answers are unequal and have different keys', () => {
  const firsts = CLASSES.map(([first]) => first);
  expect(new Set(firsts.map(answerKey)).size).toBe(CLASSES.length);
  for (const answer of firsts) expect(firsts.filter((gold) => answersEqual(answer, gold))).toEqual([answer]);
});

test('keys are readable', () => {
  const keys = ['$18.00', '0.75', 'True', '(C)', '18.90', '2, 1', '{2, 1}', '(1,2]', '6-5i'].map(answerKey);
  expect(keys).toEqual(['18', '3/4', 'yes', 'C', '18.9', '2, 1', '{1, 2}', '(1, 2]', '6-5i']);
});

test.each<[string, string | number, boolean]>([
  ['35%', 0.35, true],
  ['0.35', r`35\%`, true],
  ['0.35%', r`35\%`, false],
  ['0.35', 35, false],
  ['52', '52_8', true],
  ['19:15', '7:15 pm', true],
  ['x = 5', 'y = 5', false],
  ['-x > -1', 'x > 1', false],
  ['1/3', 0.3333333333333333, true],
  ['0.33', 0.3333333333333333, false],
  ['xy', r`y \cdot x`, true],
  ['2xy', '2yx', true],
  ['1/0', '2/0', false],
  ['10^{-400}', 0, false],
  ['9^{9^9}', '9^{9^9}+1', false],
  ['1e15 + \\sqrt2', 1e15, false],
])('%s against %s is %s', (answer, gold, equal) => {
  expect(answersEqual(answer, gold)).toBe(equal);
});

test.each<[string | number | boolean, string | undefined]>([
  ['So 8*6=<<8*6=48>>48.\n#### 1,048', '1,048'],
  [r`First \boxed{1}. Hence $\boxed{\frac{1}{2}}.$`, r`\frac{1}{2}`],
  [r`So $\boxed{44}$. Check that the answer is right: $17 \cdot 44 = 748$.`, '44'],
  [3244047.0999999996, '3244047.1'],
  [0.000002, '0.000002'],
  [4.2e-7, '0.00000042'],
  [9e21, '9000000000000000000000'],
  [0, '0'],
  [false, 'false'],
  [Number.NaN, undefined],
  [' ', undefined],
  ['We add the three piles and then take away the 4 that were eaten, which leaves 12.', undefined],
])('the gold %j reads as %j', (gold, text) => {
  expect(readGold(gold)).toBe(text);
});

test('an unreadable gold matches nothing', () => {
  expect(grade('', '')).toEqual({ extracted: null, verdict: 'ungradable' });
  expect(answersEqual('', '')).toBe(false);
});

test('a unit that the question names is left out of a vote', () => {
  const keys = ['3', '3 hours', '3 minutes'].map((answer) => voteKey(answer, 'How many hours is it?'));
  expect(keys).toEqual(['3', '3', '180 s']);
});
