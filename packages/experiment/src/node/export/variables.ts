// An export is made for sharing, so its files name an environment variable in place of each secret and absolute path.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { type FieldPath, InputError } from '@reasonlab/core';
import { jsonText, mapLeaves, replaceSecrets } from '@reasonlab/core/internal';
import { writeFileAtomic } from '@reasonlab/core/internal/node';

const REFERENCE = /^\$\{(REASONLAB_\w+)\}$/;

/** An environment variable that an export reads. */
export interface Variable {
  readonly name: string;
  /** What to set it to, such as "the value of train.0.reward.0.apiKey". */
  readonly meaning: string;
  readonly isSecret: boolean;
}

/** The variables of one export. */
export class Variables {
  readonly #byValue = new Map<string, Variable>();

  get list(): Variable[] {
    return [...this.#byValue.values()];
  }

  /** A copy of the settings at `field`, with a reference such as `${REASONLAB_API_KEY}` for each secret and absolute path. */
  hide<Settings>(settings: Settings, field: FieldPath): Settings {
    const hidden = replaceSecrets(settings, (path, secret) => this.#refer([...field, ...path], secret, true));
    return mapLeaves(hidden, (path, leaf) =>
      typeof leaf === 'string' && isLocalPath(leaf) ? this.#refer([...field, ...path], leaf, false) : leaf,
    );
  }

  /**
   * Notes the paths, but no secret, in the user's cache, so that on this machine the export runs as it is.
   *
   * @param command - How to start reasonlab.
   * @returns The note's name, and a function that writes it.
   */
  localPaths(command: readonly string[]): { id: string; save(): void } {
    const paths = [...this.#byValue].flatMap(([value, { name, isSecret }]) =>
      isSecret ? [] : [[name, value]],
    );
    const text = jsonText({ REASONLAB: command, ...Object.fromEntries(paths) });
    const id = createHash('sha256').update(text).digest('hex').slice(0, 16);
    const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
    return { id, save: () => writeFileAtomic(join(cache, 'reasonlab', 'exports', `${id}.json`), text) };
  }

  #refer(field: FieldPath, value: string, isSecret: boolean): string {
    const variable = this.#byValue.get(value) ?? {
      name: this.#unusedName(String(field.findLast((key) => typeof key === 'string'))),
      meaning: `the ${isSecret ? 'value of' : 'path in'} ${field.join('.')}`,
      isSecret,
    };
    this.#byValue.set(value, variable);
    return `\${${variable.name}}`;
  }

  /** `apiKey` gives REASONLAB_API_KEY, and another of that name REASONLAB_API_KEY_2. */
  #unusedName(option: string): string {
    const words = option.replace(/([a-z])([A-Z])/g, '$1 $2').match(/[a-z\d]+/gi) ?? ['option'];
    const first = `REASONLAB_${words.join('_').toUpperCase()}`;
    let name = first;
    for (let count = 2; this.list.some((used) => used.name === name); count++) name = `${first}_${count}`;
    return name;
  }
}

/** `/v1/judge` may be part of a URL, so a path must lie in a folder that this machine has. */
function isLocalPath(text: string): boolean {
  const top = /^(?:[A-Za-z]:)?[\\/]+[^\\/]+/.exec(text)?.[0];
  return text.startsWith('file://') || (isAbsolute(text) && top !== undefined && existsSync(top));
}

/** A copy of a part's settings in which each reference has its value from the environment. */
export function withVariables<Settings>(settings: Settings): Settings {
  return mapLeaves(settings, (field, leaf) => {
    const name = REFERENCE.exec(String(leaf))?.[1];
    if (name === undefined) return leaf;
    if (!process.env[name]) throw new InputError(`set the environment variable ${name}`, { field });
    return process.env[name];
  });
}
