// The fields of /reach that do not depend on a level's markers, from the page's controls and from
// an opened project file.
import { FIELDS } from '../state/fields.js';
import { listingOf, withOverrides } from './project-file.js';

/** @import { State } from '../state/store.js' */
/** @import { Settings } from './project-file.js' */

/** The fields of /reach that have a control of the same name. */
export const RULE_NAMES = ['min_slack', 'exit_mode', 'separate_runs', 'hazard_inset'];

export const EDGE_NAMES = ['left', 'right', 'top', 'bottom'];

/**
 * Returns the fields of /reach that the page's controls set, without those at their defaults.
 * @type {(state: State) => Settings}
 */
export function controlledRules({ values }) {
  /** @type {(prefix: string, names: string[]) => [string, unknown][]} */
  const changed = (prefix, names) => names
    .filter((name) => values[prefix + name] !== FIELDS.get(prefix + name)?.initial)
    .map((name) => [name, values[prefix + name]]);
  const edges = changed('reach.edges.', EDGE_NAMES);
  return {
    ...Object.fromEntries(changed('reach.', RULE_NAMES)),
    ...edges.length > 0 && { edges: Object.fromEntries(edges) },
    fps: values.fps,
  };
}

/**
 * Returns the fields of /reach for the state's level, before the roles and corrections that the
 * user has given its markers. They include the places that a project file names.
 * @type {(state: State) => Settings}
 */
export function rulesOf(state) {
  const listing = listingOf(state);
  return withOverrides(listing, 'reach', { ...listing?.file.reach, ...controlledRules(state) });
}
