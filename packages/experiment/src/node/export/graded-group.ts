import {
  type Attempts,
  type AttemptText,
  type Column,
  createTable,
  groupRows,
  type TraceTable,
} from '@reasonlab/core';

/** An attempt that another program sampled, once it is graded. */
export interface GradedAttempt extends AttemptText {
  readonly verdict: string;
  /** Equal for equal answers. */
  readonly key?: string;
  readonly wellFormed: boolean;
  readonly truncated: boolean;
  readonly length?: number;
  readonly difficulty?: number;
  readonly maxTokens?: number;
  /** Whether every step is right, where a task can tell. */
  readonly isFaultless?: () => boolean;
  /** Whether it is right if an unmarked answer counts, where that can differ from its verdict. */
  readonly isLenientlyCorrect?: () => boolean;
}

/** The attempts at one problem, as a reward sees them. A reward that reads what the caller left out fails. */
export class GradedGroup implements Attempts {
  readonly authors = ['student'];
  readonly count: number;
  readonly problem: Uint32Array;
  readonly correct: Column;
  readonly table: TraceTable;
  readonly #rows: readonly GradedAttempt[];

  constructor(rows: readonly GradedAttempt[]) {
    const column = (read: (row: GradedAttempt) => unknown) => (): Column =>
      Float64Array.from(rows, (row) => Number(read(row)));
    this.#rows = rows;
    this.count = rows.length;
    this.problem = new Uint32Array(rows.length);
    this.correct = column(({ verdict }) => verdict === 'correct')();
    const columns = {
      problem: this.problem,
      teacher: this.problem,
      correct: this.correct,
      length: () => this.#given('length'),
      difficulty: () => this.#given('difficulty'),
      truncated: column(({ truncated }) => truncated),
      malformed: column(({ wellFormed }) => !wellFormed),
      ...(rows[0]?.isFaultless && { faultless: column((row) => row.isFaultless?.()) }),
      ...(rows[0]?.isLenientlyCorrect && { lenientlyCorrect: column((row) => row.isLenientlyCorrect?.()) }),
      answer(): Column {
        const { of } = groupRows(rows.map(({ key }) => key ?? ''));
        return Float64Array.from(rows, ({ key }, row) => (key === undefined ? Number.NaN : of[row]));
      },
    };
    this.table = createTable(rows.length, columns, this.authors);
  }

  #given(field: 'length' | 'difficulty' | 'maxTokens'): Float64Array {
    return Float64Array.from(this.#rows, (row) => {
      const value = row[field];
      if (value === undefined) throw new Error(`it needs "${field}", which the line does not have`);
      return value;
    });
  }

  get offsets(): Uint32Array {
    const offsets = new Uint32Array(this.count + 1);
    for (const [row, length] of this.#given('length').entries()) offsets[row + 1] = offsets[row] + length;
    return offsets;
  }

  get longest(): number {
    return this.#given('maxTokens')[0];
  }

  text(row: number): AttemptText {
    return this.#rows[row];
  }

  select(rows: ArrayLike<number>): GradedGroup {
    return new GradedGroup(Array.from(rows, (row) => this.#rows[row]));
  }

  concat(later: readonly GradedGroup[]): GradedGroup {
    return new GradedGroup([this, ...later].flatMap((group) => group.#rows));
  }
}
