// The "Get the code" dialog, which shows the controller that /controller generates for the Jump
// view's character.
import { ArcdError, latest } from '../../client.js';
import { freshScene } from '../answer.js';
import { arcd } from '../backend.js';
import { byId, copyText, download, html, icon, setChildren, withBusy } from '../dom.js';
import { rewordMessage } from '../messages.js';
import { settingsByEngine } from '../state/engines.js';
import { describeUnit, inUnit } from '../views/engine.js';
import { note } from '../views/report.js';
import { characterOf } from '../views/request.js';

/** @import { ControllerEngine, ControllerRequest, Language } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { Scene } from '../views/scene.js' */

const ENGINE_CHOICES = {
  godot4: 'Godot 4', godot3: 'Godot 3', unity2d: 'Unity, Rigidbody2D',
  unity: 'Unity, CharacterController', phaser: 'Phaser', love: 'LÖVE',
};
const LANGUAGE_CHOICES = {
  javascript: 'JavaScript', c: 'C', csharp: 'C#', gdscript: 'GDScript', lua: 'Lua',
};

/**
 * Returns the /controller engine name for an engine preset, such as godot4 for godot4_rigid.
 * @param {unknown} preset
 */
const familyOf = (preset) => String(preset).split('_')[0];

/**
 * Creates the card that shows one generated file, with its Copy and Download buttons.
 * @type {(file: { name: string, text: string }, i: number) => Node}
 */
const fileCard = ({ name, text }, i) => html('section', { class: 'file' },
  html('h3', {}, name),
  html('button', {
    id: `code-copy-${i}`,
    class: 'button',
    async onclick() {
      await copyText(text, `${name} copied.`);
      byId('code-status').textContent = byId('toast').textContent;
    },
  }, icon('copy'), 'Copy'),
  html('button', { id: `code-download-${i}`, class: 'button', onclick: () => download(name, text) },
    icon('export'), 'Download'),
  html('pre', { tabindex: 0 }, text));

/**
 * Returns a warning if the target engine's unit differs from the editor's and no Engine unit is
 * set. Otherwise it returns false.
 * @type {(target: string, isInPixels: boolean, unit: number) => Child}
 */
function unitWarning(target, isInPixels, unit) {
  if (unit !== 1 || !(target in ENGINE_CHOICES)) return false;
  return target.startsWith('unity')
    ? isInPixels && note('Unity does not count in pixels. '
      + 'Choose it as the Engine, and set Engine unit to your pixels per unit.', 'warning')
    : !isInPixels
      && note('This engine counts in pixels. Set Engine unit to the length of one.', 'warning');
}

/**
 * Generates the code for `target`, an engine or a language, and returns the dialog's contents.
 * @type {(signal: AbortSignal, scene: Scene, target: string) => Promise<Child[]>}
 */
async function codeFor(signal, { state, solved }, target) {
  const { values } = state;
  const isEngine = target in ENGINE_CHOICES;
  // A plain language uses the selected engine's unit. An engine target uses the unit that is
  // remembered for that engine.
  const settings = settingsByEngine(state).find(([name]) => !isEngine || familyOf(name) === target);
  const unit = Number(settings?.[1].engine_unit ?? 1);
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
      note(`The code has ${describeUnit(state, unit)}, and jumps alike at any frame rate.`),
      unitWarning(target, values.unit === 'px', unit),
      ...warnings.map(({ detail }) => note(rewordMessage(detail, 'jump'), 'warning')),
      ...files.map(fileCard),
    ];
  } catch (error) {
    if (!(error instanceof ArcdError)) throw error;
    return [note(rewordMessage(error.message, 'jump'), 'error')];
  }
}

/** Sets up the dialog and the button that opens it. */
export function initCode() {
  const dialog = /** @type {HTMLDialogElement} */ (byId('code'));
  const select = /** @type {HTMLSelectElement} */ (byId('code-target'));
  const choiceGroups = { Engine: ENGINE_CHOICES, Language: LANGUAGE_CHOICES };
  select.append(...Object.entries(choiceGroups).map(([label, names]) =>
    html('optgroup', { label },
      ...Object.entries(names).map(([value, text]) => html('option', { value }, text)))));

  const generateLatest = latest(codeFor);
  const refresh = withBusy(async (/** @type {Scene} */ scene) => {
    setChildren(byId('code-files'));
    setChildren(byId('code-status'));
    const nodes = await generateLatest(scene, select.value);
    if (nodes) setChildren(byId('code-files'), ...nodes);
  });

  let lastFamily = '';
  byId('get-code').onclick = () => {
    const scene = freshScene();
    if (!scene) return;
    const family = familyOf(scene.state.values['jump.engine.name']);
    if (family !== lastFamily) select.value = family in ENGINE_CHOICES ? family : 'javascript';
    lastFamily = family;
    select.onchange = () => refresh(scene);
    dialog.showModal();
    refresh(scene);
  };
  byId('code-close').onclick = () => dialog.close();
  addEventListener('hashchange', () => dialog.close());
}
