/**
 * The version of what a trial computes from its settings. Raise it with any change to built-in code that gives the same
 * settings other results, even in the last bit. A run folder records it, and takes no trial of another version.
 */
export const ARITHMETIC: number = 1;
