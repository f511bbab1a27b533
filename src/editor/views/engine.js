// The "In your engine" card. It shows how a jump or a shot behaves when the selected engine steps
// it, and the settings that correct the difference.
import { isRefusal } from '../api.js';
import { rewordMessage } from '../messages.js';
import { formatNumber, roundDigits } from '../numbers.js';
import { convertCoordinates } from '../state/edit.js';
import { engineLabel, engineOf } from '../state/engines.js';
import { figureList, note } from './report.js';
import { fieldsOf, heldJumpOf, levelFields, solveOne } from './request.js';
import { formatLength, formatPoint } from './scene.js';

/** @import { AimRequest, EngineFlight, EngineRun, Level } from '../../client.js' */
/** @import { Rectangle, Solid, Vector, Warning } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { State } from '../state/store.js' */
/** @import { Arc } from './scene.js' */

/**
 * The engine's arcs for the stage, the card's contents, and the settings as text to copy.
 * @typedef {{ arcs: Arc[], nodes: Child[], settings?: string }} EngineReport
 */

/**
 * Matches the codes of the engine warnings to list. The card describes the others in its own words.
 */
const ENGINE_WARNING_CODES = /_clamped$|_calibrated$|^engine_(limit|blocked)$/;

/**
 * Returns a level's solids, hazards and bounds with every length divided by `unit`.
 * @type {(level: Level, unit: number) => Level}
 */
function scaleLevel(level, unit) {
  /** @type {<Box extends Rectangle>(scaleBox: Box) => Box} */
  const scaleBox = (old) => ({
    ...old, x: old.x / unit, y: old.y / unit, width: old.width / unit, height: old.height / unit,
  });
  /** @param {Solid[]} shapes */
  const scaleShapes = (shapes = []) => shapes.map((shape) => ('points' in shape
    ? { ...shape, points: shape.points.map(([x, y]) => [x / unit, y / unit]) }
    : scaleBox(shape)));
  const { solids, hazards, bounds } = level;
  return /** @type {Level} */ ({
    solids: scaleShapes(solids), hazards: scaleShapes(hazards), bounds: scaleBox(bounds),
  });
}

/**
 * Converts a state and its level to a new unit, whose length in the current unit is `unit`.
 * @param {State} state
 */
export const inUnit = (state, /** @type {number} */ unit) => (unit === 1
  ? state
  : {
      ...convertCoordinates(state, { cell: Number(state.values.cell) / unit }),
      level: state.level && scaleLevel(state.level, unit),
    });

/**
 * Returns a phrase such as "lengths in units of 32 px".
 * @type {(state: State, unit: number) => string}
 */
export const describeUnit = (state, unit) => (unit === 1
  ? `lengths in ${state.values.unit}`
  : `lengths in units of ${formatNumber(unit, 7)} ${state.values.unit}`);

/**
 * Formats the engine's settings as text to copy. A heading gives the engine, rate and unit, and the
 * values that the user's script must apply come last.
 * @type {(state: State, run: Pick<EngineRun, 'name' | 'fps' | 'settings'>, unit: number) => string}
 */
function settingsText(state, { name, fps, settings = {} }, unit) {
  const lines = Object.entries(settings)
    .map(([key, value]) => `${key} = ${typeof value === 'number' ? roundDigits(value, 9) : value}`);
  const script = lines.filter((line) => line.startsWith('script.'));
  return [
    `# ${engineLabel(name)}, ${formatNumber(fps)} steps a second, ${describeUnit(state, unit)}`,
    ...lines.filter((line) => !script.includes(line)),
    ...script.length ? ['# These assume that your script applies:', ...script] : [],
  ].join('\n');
}

/**
 * Calls `solve` with the state converted to the engine's unit, and completes the report that it
 * returns. `engineFields` are the request fields for the engine, its rate and the level; `unscale`
 * converts a point back to the editor's unit. A refusal is shown in the card and does not fail the
 * scene. Resolves to undefined if no engine is selected.
 * @param {State} state
 * @param {(scaled: State, engineFields: object, unscale: (point: Vector) => Vector,
 *   unit: number) => Promise<EngineReport & { run?: Pick<EngineRun, 'name' | 'fps' | 'settings'>,
 *   warnings: Warning[] }> } solve
 * @returns {Promise<EngineReport | undefined>}
 */
async function runInEngine(state, solve) {
  const engine = engineOf(state);
  if (!engine) return undefined;
  const { values, view } = state;
  const unit = Number(values.engine_unit ?? 1);
  const scaled = inUnit(state, unit);
  const fps = values.engine_fps ?? engine.fps ?? values.fps;
  const engineFields = { ...levelFields(scaled), engine: fieldsOf(state, 'jump').engine, fps };
  /** @type {(kind: 'warning' | 'error', text: string) => Child} */
  const messageNote = (kind, text) => note(rewordMessage(text, view), kind);
  /** @type {(point: Vector) => Vector} */
  const unscale = ({ x, y, z }) => ({ x: x * unit, y: y * unit, z: z && z * unit });
  try {
    const { arcs, nodes, run, warnings } = await solve(scaled, engineFields, unscale, unit);
    return {
      arcs,
      settings: run?.settings && settingsText(state, run, unit),
      nodes: [
        ...nodes,
        fps !== values.fps && note(`${engineLabel(engine.name)} steps ${fps} times a second.`),
        !engine.verified && note('This model has not been compared with the running engine.'),
        ...warnings.map(({ code, detail }) =>
          ENGINE_WARNING_CODES.test(code) && messageNote('warning', detail)),
      ],
    };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { arcs: [], nodes: [messageNote('error', error.message)] };
  }
}

/**
 * Runs the held jump in the selected engine. Resolves to undefined if none is selected.
 * @type {(state: State, signal: AbortSignal) => Promise<EngineReport | undefined>}
 */
export const engineJump = (state, signal) =>
  runInEngine(state, async (scaled, engineFields, unscale, unit) => {
    const { engine: run, warnings }
      = await solveOne('jump', { ...heldJumpOf(scaled), ...engineFields }, signal);
    if (!run) return { arcs: [], nodes: [], warnings };
    const { peak, drift, flight, calibrated } = run;
    const percent = Math.abs(100 * drift / (peak - drift));
    const height = percent < 0.005
      ? 'reaches the height'
      : `peaks ${formatNumber(percent, 2)}% too ${drift < 0 ? 'low' : 'high'}`;

    /**
     * Describes how an engine run ends in the level, as a warning if the reply has the warning
     * `code`.
     * @type {(start: string, result: EngineFlight | undefined, code: string) => Child}
     */
    function endingNote(start, result, code) {
      if (!result?.outcome) return false;
      const disagrees = warnings.some((warning) => warning.code === code);
      const end = result.outcome === 'fell'
        ? 'falls out'
        : `lands at ${formatPoint(unscale(result.end))}`;
      const text = result.hazard ? 'touches a hazard' : end;
      return note(`${start} it ${text}${disagrees ? ', unlike the exact jump' : ''}.`,
        disagrees ? 'warning' : 'note');
    }
    return {
      run,
      warnings,
      arcs: [{ name: 'Engine', tone: 'ghost', line: (flight ?? run).frames?.map(unscale) }],
      nodes: [
        figureList(state,
          [['Engine peak', peak * unit, 'length'], ['Drift', drift * unit, 'length']]),
        note(`With the constants above it ${height}${state.level ? ' in the open' : ''}.`),
        endingNote('In the level', flight, 'engine_disagrees'),
        endingNote('With the settings below', calibrated?.flight, 'calibrated_disagrees'),
      ],
    };
  });

/**
 * Runs one shot in the selected engine. Resolves to undefined if none is selected.
 * @param {State} state
 * @param {(state: State) => AimRequest} requestOf Builds the /aim request from the converted state.
 * @param {number} index The index of the shot among the reply's solutions.
 * @param {AbortSignal} signal
 */
export const engineShot = (state, requestOf, index, signal) =>
  runInEngine(state, async (scaled, engineFields, unscale, unit) => {
    const { solutions, warnings }
      = await solveOne('aim', { ...requestOf(scaled), ...engineFields }, signal);
    const run = solutions.at(index)?.engine;
    if (!run) return { arcs: [], nodes: [], warnings };
    return {
      run,
      warnings,
      arcs: [{ name: 'Engine', tone: 'ghost', line: run.frames?.map(unscale) }],
      nodes: [
        figureList(state, [['Engine misses by', run.miss * unit, 'length']]),
        note(`With the launch above it is ${formatLength(run.miss * unit, state)} from the target `
          + `on step ${run.frame}${state.level ? ', in the open' : ''}.`),
      ],
    };
  });
