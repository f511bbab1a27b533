// What the chosen engine makes of the jump: its arc, its drift and the settings that correct it.
import { copy, html, icon } from '../dom.js';
import { show, tidy } from '../numbers.js';
import { reframe } from '../state/edit.js';
import { figures, note } from './report.js';
import { requestOf, solveOne } from './scene.js';

/** @import { EngineRun, JumpReply } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { State } from '../state/store.js' */

/** @type {(state: State, engine: EngineRun, unit: number) => Child[]} */
function reportOf(state, { peak, peak_error: error, settings, verified }, unit) {
  const percent = Math.abs(100 * error / (peak - error));
  const drift = percent < 0.005
    ? 'reaches the height'
    : `peaks ${show(percent, 2)}% too ${error < 0 ? 'low' : 'high'}`;
  const advice = settings ? 'Use these:' : 'Switch on Engine unit to rescale.';
  const text = Object.entries(settings ?? {})
    .map(([name, value]) => `${name} = ${typeof value === 'number' ? tidy(value, 9) : value}`)
    .join('\n');
  return [
    figures(state, [['Engine peak', peak * unit, 'length'], ['Drift', error * unit, 'length']]),
    note(`With the constants above it ${drift}. ${advice}`),
    settings && html('div', { class: 'settings' },
      html('pre', {}, text),
      html('button', {
        id: 'copy-settings', class: 'button', onclick: () => copy(text, 'Settings copied.'),
      }, icon('copy'), 'Copy settings')),
    !verified && note('This model has not been compared with the running engine.'),
  ];
}

/**
 * @param {State} state
 * @param {JumpReply} held Its `engine` is used if it has one.
 * @param {AbortSignal} signal
 */
export async function runEngine(state, held, signal) {
  if (state.values['jump.engine.name'] === null) return undefined;
  const unit = Number(state.values.engine_unit ?? 1);
  const scaled = reframe(state, { cell: Number(state.values.cell) / unit });
  const request = { ...requestOf(scaled), release: undefined };
  const whole = held.engine ? held : await solveOne('jump', request, signal);
  // The drift is that of the first rise, which a second jump would hide.
  const { engine } = request.events
    ? await solveOne('jump', { ...request, events: undefined, landing_height: 0 }, signal)
    : whole;
  return {
    dots: whole.engine?.frames?.map(({ x, y }) => ({ x: x * unit, y: y * unit })),
    report: engine && reportOf(state, engine, unit),
    warnings: whole.warnings.filter(({ code }) => !held.warnings.some((w) => w.code === code)),
  };
}
