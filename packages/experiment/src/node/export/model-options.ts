import type { FieldNames } from '@reasonlab/datasets';

/** The model and the files that the user named. */
export interface ModelOptions {
  readonly to: 'trl' | 'verl';
  readonly model: string;
  readonly data: string;
  readonly testData?: string;
  /** Follows each question. By default it asks for a boxed answer, and an empty one adds nothing. */
  readonly instruction?: string;
  readonly fields?: FieldNames;
  /** The encoding of `data` and `testData`, where they have no byte order mark. By default UTF-8. */
  readonly encoding?: string;
}
