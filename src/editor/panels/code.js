// The "Get the code" dialog. It shows the controller that /controller generates for the Jump view's
// character, or the function that /bounce generates for the Bounce view's throw.
import { ArcdError } from '../../client.js';
import { freshScene } from '../answer.js';
import { SLOW_REPLY_MS, isOutage } from '../api.js';
import { arcd } from '../backend.js';
import { byId, copyText, download, html, icon, setChildren, withBusy } from '../dom.js';
import { rewordMessage } from '../messages.js';
import { settingsByEngine } from '../state/engines.js';
import { describeUnit, inUnit } from '../views/engine.js';
import { note } from '../views/report.js';
import { characterOf } from '../views/request.js';

/** @import { BounceRequest, ControllerEngine, ControllerRequest } from '../../client.js' */
/** @import { Language } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { Scene } from '../views/scene.js' */

const ENGINE_CHOICES = {
  godot4: 'Godot 4', godot3: 'Godot 3', unity2d: 'Unity, Rigidbody2D',
  unity: 'Unity, CharacterController', phaser: 'Phaser', love: 'LÖVE',
};
const LANGUAGE_CHOICES = {
  javascript: 'JavaScript', c: 'C', csharp: 'C#', gdscript: 'GDScript', lua: 'Lua',
};

/** @type {Record<string, string>} */
const BOUNCE_FILE_NAMES = {
  javascript: 'bounce.js', c: 'bounce.h', csharp: 'Bounce.cs', gdscript: 'bounce.gd',
  lua: 'bounce.lua',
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
 * Generates the controller for `target`, an engine or a language, and returns the dialog's
 * contents.
 * @type {(scene: Scene, target: string, signal: AbortSignal) => Promise<Child[]>}
 */
async function controllerFor({ state, solved }, target, signal) {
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
  const { files, warnings } = await arcd.controller(request, { signal });
  return [
    note(`The code has ${describeUnit(state, unit)}, and jumps alike at any frame rate.`),
    unitWarning(target, values.unit === 'px', unit),
    ...warnings.map(({ detail }) => note(rewordMessage(detail, 'jump'), 'warning')),
    ...files.map(fileCard),
  ];
}

/**
 * Generates the function for the bounce on the stage, and returns the dialog's contents.
 * @type {(scene: Scene, language: string, signal: AbortSignal) => Promise<Child[]>}
 */
async function bounceFunctionFor({ state, source }, language, signal) {
  const request = /** @type {BounceRequest} */ (source?.requests.bounce);
  const text = await arcd.bounceCode({
    ...request,
    language: /** @type {Language} */ (language),
    level: undefined,
    ground: undefined,
  }, { signal });
  return [
    note(`The code has ${describeUnit(state, 1)}. Call it in each frame with a start, a target and `
      + 'the time since the throw. For a burst, give each object a target of its own.'),
    state.level && note('The function knows nothing of the level. It bounces on flat ground at the '
      + 'height of its target, and passes through walls.', 'warning'),
    fileCard({ name: BOUNCE_FILE_NAMES[language], text }, 0),
  ];
}

/**
 * What the dialog offers in each view: its title, its groups of choices, and the function that
 * generates its contents.
 */
const DIALOGS = {
  jump: {
    title: 'The controller',
    groups: { Engine: ENGINE_CHOICES, Language: LANGUAGE_CHOICES },
    generate: controllerFor,
  },
  bounce: {
    title: 'The bounce', groups: { Language: LANGUAGE_CHOICES }, generate: bounceFunctionFor,
  },
};

/** @param {Scene} scene */
const dialogOf = ({ state }) => DIALOGS[state.view === 'bounce' ? 'bounce' : 'jump'];

/** Aborts the request for the code that the dialog is waiting for. */
let waiting = new AbortController();

/**
 * Fills the dialog with the code for `target`. Until that comes, or if it does not, the dialog says
 * what is happening.
 * @type {(scene: Scene, target: string) => Promise<void>}
 */
const showCode = withBusy(async (scene, target) => {
  waiting.abort();
  const { signal } = waiting = new AbortController();
  /** @type {(message: string, ...children: Child[]) => void} */
  function show(message, ...children) {
    if (signal.aborted) return;
    setChildren(byId('code-status'), message);
    setChildren(byId('code-files'), ...children);
  }
  const retry = html('button', {
    id: 'code-retry',
    class: 'button',
    onclick() {
      byId('code-target').focus();
      showCode(scene, target);
    },
  }, 'Try again');

  show('Asking arcd for the code…');
  const timer
    = setTimeout(show, SLOW_REPLY_MS, 'Waiting for arcd. It has not answered yet.', retry);
  try {
    show('', ...await dialogOf(scene).generate(scene, target, signal));
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ArcdError)) throw error;
    if (isOutage(error)) show('No reply from arcd. Is it running?', retry);
    else show('', note(rewordMessage(error.message, scene.state.view), 'error'));
  } finally {
    clearTimeout(timer);
  }
});

/** Sets up the dialog and the button that opens it. */
export function initCode() {
  const dialog = /** @type {HTMLDialogElement} */ (byId('code'));
  const select = /** @type {HTMLSelectElement} */ (byId('code-target'));
  /**
   * The user's last choice for each view and, in the Jump view, for each family of engines.
   * @type {Map<string, string>}
   */
  const choices = new Map();

  byId('get-code').onclick = () => {
    const scene = freshScene();
    if (!scene) return;
    const { title, groups } = dialogOf(scene);
    byId('code-title').textContent = title;
    setChildren(select, ...Object.entries(groups).map(([label, names]) =>
      html('optgroup', { label },
        ...Object.entries(names).map(([value, text]) => html('option', { value }, text)))));
    const { view, values } = scene.state;
    const key = view === 'bounce' ? view : familyOf(values['jump.engine.name']);
    select.value = choices.get(key) ?? (key in ENGINE_CHOICES ? key : 'javascript');
    select.onchange = () => {
      choices.set(key, select.value);
      showCode(scene, select.value);
    };
    dialog.showModal();
    showCode(scene, select.value);
  };
  byId('code-close').onclick = () => dialog.close();
  dialog.onclose = () => dialog.open || waiting.abort();
  addEventListener('hashchange', () => dialog.close());
}
