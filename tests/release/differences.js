// Compares a reply of the released version with the current one.
/**
 * Returns the dotted paths of the members of `before` that `after` lacks or has with another value.
 * An object may gain members, but a list must keep its length.
 */
export function differences(before, after, path = '') {
  if (typeof before !== 'object' || before === null) return before === after ? [] : [path];
  if (typeof after !== 'object' || after === null) return [path];
  if (Array.isArray(before) && before.length !== after.length) return [path];
  return Object.keys(before).flatMap((key) =>
    differences(before[key], after[key], path ? `${path}.${key}` : key));
}

/** Returns the value at a dotted path, or undefined. */
export const valueAt = (root, path) => path.split('.').reduce((value, key) => value?.[key], root);
