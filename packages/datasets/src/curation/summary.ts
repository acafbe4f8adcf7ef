import type { Column, FunnelStep, PartSpec } from '@reasonlab/core';
import type { FieldNames } from '../field-names.js';
import type { BadRow } from '../row.js';
import type { ExportFormat } from './exports.js';
import type { CurateOptions } from './options.js';
import type { PairCounts } from './pairs.js';
import type { Survey } from './survey.js';
import type { Verdicts } from './verdicts.js';

/** How long some traces are. Quantiles are by nearest rank. */
export interface Lengths {
  /** The total length over the number of traces. */
  readonly mean: number;
  /** The shortest trace's. */
  readonly min: number;
  /** Half of the traces are no longer than this. */
  readonly median: number;
  /** Nine in ten are no longer than this. */
  readonly p90: number;
  /** The longest trace's. */
  readonly max: number;
}

/** What curating files did. A row is one trace: a line with a list of completions counts once for each. */
export interface CurateSummary {
  /** The version of this document's layout. */
  readonly formatVersion: 1;
  /** The layout of the rows that were written. */
  readonly format: ExportFormat;
  /** What the random choices followed from. */
  readonly seed: number;
  /** With every default filled in. */
  readonly recipe: readonly PartSpec[];
  /** The files that were read, in order. */
  readonly inputs: readonly {
    /** Its path. */
    readonly file: string;
    /** How many rows it gave. */
    readonly rows: number;
    /** The fields that were used, whether detected or named. */
    readonly fields: FieldNames;
  }[];
  /** Always `rowsKept` plus `rowsDropped`. */
  readonly rowsIn: number;
  /** Rows that passed every step, those for validation included. */
  readonly rowsKept: number;
  /** Rows that some step of the funnel removed. */
  readonly rowsDropped: number;
  /** Reading, the steps of the recipe, and the format. */
  readonly funnel: readonly FunnelStep[];
  /** Where `correct` came from. Absent when nothing needed it. */
  readonly verdicts?: Verdicts;
  /** For `stepwise`: what its labels mean. */
  readonly labelMeanings?: readonly string[];
  /** For `preference`: how many pairs there are of each kind. */
  readonly pairs?: PairCounts;
  /** For each step that rewrites text, how many of the rows read it changed. */
  readonly rewrites?: readonly {
    /** The step's name in the funnel. */
    readonly name: string;
    /** The number changed. */
    readonly rows: number;
  }[];
  /** The options that shaped the rows, besides the recipe. Absent when none was set. */
  readonly settings?: Pick<
    CurateOptions,
    'keep' | 'system' | 'tokenizer' | 'pairs' | 'margin' | 'keepTruncated'
  >;
  /** Rows per teacher, and each one's share of the result. */
  readonly mix: readonly {
    /** Its name, as the rows give it. */
    readonly teacher: string;
    /** Its rows that were read. */
    readonly before: number;
    /** Its rows that were kept. */
    readonly after: number;
    /** `after` over all the rows kept. */
    readonly share: number;
  }[];
  /** How curation changed the length of traces. */
  readonly lengths: {
    /** What is counted, such as words or tokens. */
    readonly unit: string;
    /** Of the rows read. */
    readonly before: Lengths;
    /** Of the rows kept. */
    readonly after: Lengths;
  };
  /** A row of `preference` holds two kept rows. */
  readonly outputs: {
    /** The main output. */
    readonly train: {
      /** Its path. */
      readonly file: string;
      /** How many rows were written to it. */
      readonly rows: number;
    };
    /** The held-out problems, if a share was asked for. */
    readonly validation?: {
      /** Its path. */
      readonly file: string;
      /** How many rows were written to it. */
      readonly rows: number;
    };
    /** The dropped rows with their reasons, if they were asked for. */
    readonly rejected?: {
      /** Its path. */
      readonly file: string;
      /** How many rows were written to it. */
      readonly rows: number;
    };
    /** The data card, which says how the set was made. */
    readonly card: {
      /** Its path. */
      readonly file: string;
    };
  };
  /** The Python call that loads the outputs with Hugging Face `datasets`, with their splits. */
  readonly load?: string;
  /** What may have been misread, and what the steps had to say. */
  readonly warnings: readonly string[];
  /** How many rows could not be read, including any beyond `badRows`. */
  readonly badRowCount: number;
  /** The first thousand rows that could not be read. */
  readonly badRows: readonly (BadRow & {
    /** The input that holds it. */
    readonly file: string;
  })[];
}

/** Lengths take few distinct values, so they are counted and not sorted. */
function lengthsOf(column: Column, rows?: Uint32Array): Lengths {
  const size = (rows ?? column).length;
  const counts = new Map<number, number>();
  let total = 0;
  for (let at = 0; at < size; at++) {
    const length = column[rows ? rows[at] : at];
    counts.set(length, (counts.get(length) ?? 0) + 1);
    total += length;
  }
  const sorted = [...counts].sort(([a], [b]) => a - b);
  function quantile(share: number): number {
    let passed = 0;
    for (const [length, count] of sorted) {
      passed += count;
      if (passed >= share * size) return length;
    }
    return Number.NaN;
  }
  return {
    mean: total / size,
    min: quantile(0),
    median: quantile(0.5),
    p90: quantile(0.9),
    max: quantile(1),
  };
}

/** Compares all the rows that could be read with those kept. */
export function beforeAndAfter(
  { original, table, lengthUnit }: Survey,
  kept: Uint32Array,
): Pick<CurateSummary, 'mix' | 'lengths'> {
  const [teacherOf, length] = [table.column('teacher'), table.column('length')];
  const counts = table.teachers.map((teacher) => ({ teacher, before: 0, after: 0 }));
  for (let row = 0; row < table.size; row++) counts[teacherOf[row]].before++;
  for (const row of kept) counts[teacherOf[row]].after++;
  return {
    mix: counts.map((count) => ({ ...count, share: count.after / kept.length })),
    lengths: {
      unit: lengthUnit,
      before: lengthsOf(original.column('length')),
      after: lengthsOf(length, kept),
    },
  };
}
