// The game engine presets, and the settings that the editor remembers separately for each engine:
// its unit of length, its step rate and its damping.

/** @import { Engine } from '../../client.js' */
/** @import { State, Values } from './store.js' */

/**
 * The service's engine presets by name. main.js fills this map when the page starts.
 * @type {Map<string, Engine>}
 */
export const ENGINES = new Map();

/** The keys of the fields that each engine has for itself. */
export const PER_ENGINE_KEYS = ['engine_unit', 'engine_fps', 'jump.engine.damping'];

/** @type {Record<string, string | undefined>} */
const ENGINE_LABELS = {
  explicit_euler: 'Explicit Euler', semi_implicit_euler: 'Semi-implicit Euler', verlet: 'Verlet',
  leapfrog: 'Leapfrog', box2d: 'Box2D 2', box2d3: 'Box2D 3', planck: 'Planck.js',
  chipmunk: 'Chipmunk2D', rapier: 'Rapier', matter: 'Matter.js', cannon: 'cannon-es',
  phaser_arcade: 'Phaser Arcade', godot3_rigid: 'Godot 3 rigid body',
  godot3_kinematic: 'Godot 3 kinematic', godot4_character: 'Godot 4 character',
  godot4_rigid: 'Godot 4 rigid body', unity: 'Unity 3D', unity2d: 'Unity 2D',
  unreal_character: 'Unreal character', gamemaker: 'GameMaker',
};

/**
 * Returns the display name of an engine preset, or its API name if it has none.
 * @param {string} name
 */
export const engineLabel = (name) => ENGINE_LABELS[name] ?? name;

/**
 * Returns the selected engine preset, or undefined if none is selected.
 * @param {State} state
 */
export const engineOf = ({ values }) => ENGINES.get(String(values['jump.engine.name']));

/**
 * Returns the remembered settings of each engine, with the selected engine first.
 * @type {(state: State) => [name: string, own: Values][]}
 */
export function settingsByEngine({ values, engines }) {
  const chosen = String(values['jump.engine.name']);
  const settings = Object.fromEntries(PER_ENGINE_KEYS.map((key) => [key, values[key]]));
  return [[chosen, settings], ...Object.entries(engines).filter(([name]) => name !== chosen)];
}

/**
 * Selects the engine `name`, saving the old engine's settings and restoring the new one's.
 * @param {State} state
 */
export function switchEngine(state, /** @type {Values[string]} */ name) {
  const engines = Object.fromEntries(settingsByEngine(state));
  const settings = Object.fromEntries(PER_ENGINE_KEYS.map((key) =>
    [key, engines[String(name)]?.[key] ?? null]));
  return { ...state, engines, values: { ...state.values, ...settings, 'jump.engine.name': name } };
}
