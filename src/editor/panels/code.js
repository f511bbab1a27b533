// Get the code: the controller for the Jump view's character.
import { ArcdError, latest } from '../../client.js';
import { freshScene } from '../answer.js';
import { arcd } from '../api.js';
import { busy, byId, copy, download, fill, html, icon } from '../dom.js';
import { settingsByEngine } from '../state/engines.js';
import { characterOf } from '../views/character.js';
import { inUnit, unitWords } from '../views/engine.js';
import { note } from '../views/report.js';
import { plainWords } from '../words.js';

/** @import { ControllerEngine, ControllerRequest, Language } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { Scene } from '../views/scene.js' */

const ENGINES = {
  godot4: 'Godot 4', godot3: 'Godot 3', unity2d: 'Unity, Rigidbody2D',
  unity: 'Unity, CharacterController', phaser: 'Phaser', love: 'LÖVE',
};
const LANGUAGES = {
  javascript: 'JavaScript', c: 'C', csharp: 'C#', gdscript: 'GDScript', lua: 'Lua',
};

/** The controller's name for a preset's engine. @param {unknown} preset */
const familyOf = (preset) => String(preset).split('_')[0];

/** @type {(file: { name: string, text: string }, i: number) => Node} */
const fileCard = ({ name, text }, i) => html('section', { class: 'file' },
  html('h3', {}, name),
  html('button', {
    id: `code-copy-${i}`,
    class: 'button',
    async onclick() {
      await copy(text, `${name} copied.`);
      byId('code-status').textContent = byId('toast').textContent;
    },
  }, icon('copy'), 'Copy'),
  html('button', { id: `code-download-${i}`, class: 'button', onclick: () => download(name, text) },
    icon('export'), 'Download'),
  html('pre', { tabindex: 0 }, text));

/** @type {(target: string, isInPixels: boolean, unit: number) => Child} */
function unitWarning(target, isInPixels, unit) {
  if (unit !== 1 || !(target in ENGINES)) return false;
  return target.startsWith('unity')
    ? isInPixels && note('Unity does not count in pixels. '
      + 'Choose it as the Engine, and set Engine unit to your pixels per unit.', 'warning')
    : !isInPixels
      && note('This engine counts in pixels. Set Engine unit to the length of one.', 'warning');
}

/** @type {(signal: AbortSignal, scene: Scene, target: string) => Promise<Child[]>} */
async function codeFor(signal, { state, solved }, target) {
  const { values } = state;
  const isEngine = target in ENGINES;
  // A language by itself is for the chosen engine. Another engine has a unit of its own.
  const own = settingsByEngine(state).find(([name]) => !isEngine || familyOf(name) === target);
  const unit = Number(own?.[1].engine_unit ?? 1);
  const speed = solved['jump.horizontal_speed'] / unit;
  if (speed === 0) return [note('The character must run: set a Run speed that is not 0.', 'error')];

  const axis = values.y_axis === 'up' ? 'up' : 'down';
  /** @type {ControllerRequest} */
  const request = {
    character: characterOf(inUnit(state, unit), speed),
    ...isEngine
      ? { engine: /** @type {ControllerEngine} */ (target) }
      : { language: /** @type {Language} */ (target), y_axis: axis },
  };
  try {
    const { files, warnings } = await arcd.controller(request, { signal });
    return [
      note(`The code has ${unitWords(state, unit)}, and jumps alike at any frame rate.`),
      unitWarning(target, values.unit === 'px', unit),
      ...warnings.map(({ detail }) => note(plainWords(detail, 'jump'), 'warning')),
      ...files.map(fileCard),
    ];
  } catch (error) {
    if (!(error instanceof ArcdError)) throw error;
    return [note(plainWords(error.message, 'jump'), 'error')];
  }
}

export function initCode() {
  const dialog = /** @type {HTMLDialogElement} */ (byId('code'));
  const select = /** @type {HTMLSelectElement} */ (byId('code-target'));
  select.append(...Object.entries({ Engine: ENGINES, Language: LANGUAGES }).map(([label, names]) =>
    html('optgroup', { label },
      ...Object.entries(names).map(([value, text]) => html('option', { value }, text)))));

  const write = latest(codeFor);
  const refresh = busy(async (/** @type {Scene} */ scene) => {
    fill(byId('code-files'));
    fill(byId('code-status'));
    const nodes = await write(scene, select.value);
    if (nodes) fill(byId('code-files'), ...nodes);
  });

  let lastFamily = '';
  byId('get-code').onclick = () => {
    const scene = freshScene();
    if (!scene) return;
    const family = familyOf(scene.state.values['jump.engine.name']);
    if (family !== lastFamily) select.value = family in ENGINES ? family : 'javascript';
    lastFamily = family;
    select.onchange = () => refresh(scene);
    dialog.showModal();
    refresh(scene);
  };
  byId('code-close').onclick = () => dialog.close();
  addEventListener('hashchange', () => dialog.close());
}
