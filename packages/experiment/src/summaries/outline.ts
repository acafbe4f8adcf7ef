import type { ExperimentHeader } from '@reasonlab/core';
import type { Settings } from '../planning/schema.js';

/** An experiment without its code: all that summarising needs. It is plain JSON. */
export interface Outline extends ExperimentHeader {
  readonly warnings?: readonly string[];
  readonly variants: readonly VariantOutline[];
}

export interface VariantOutline {
  readonly arm: string;
  readonly sweep: Readonly<Record<string, unknown>>;
  readonly settings: Settings;
  readonly tuning?: Tuning;
  /** Per stage of a network, its learning rate over the default, where the file sets one. */
  readonly rateFactors?: readonly number[];
}

/** What `tune` chooses among, for one variant. */
export interface Tuning {
  /** How many seeds each candidate is tried on. */
  readonly seeds: number;
  readonly candidates: readonly {
    /** By dotted path. */
    readonly values: Readonly<Record<string, unknown>>;
    readonly settings: Settings;
  }[];
}
