// Works the editor in 50 seeded sequences of edits, drops, undos and reloads. After each, the
// verdict on screen must be that of `arcd check` for the exported project file, in every level.
// On the way, Redo must restore whatever Undo took, and a reload must change nothing.
import assert from 'node:assert/strict';
import { seeded, times } from '../support/random.js';
import { PHONE, linkTo, withEditor } from './editor.js';
import {
  HERO, check, exportedFiles, reveal, toggle, verdictOfCheck, verdictOnScreen,
} from './game.js';
import { EXIT, PLAYER, ldtkProject, objectMap } from './maps.js';
import { withHero } from './reach-levels.js';

const STEPS = 9;

/** Returns a map with one obstacle of a random size, which the hero may or may not get past. */
function randomMap({ pick, chance, below }) {
  const [walls, things, spikes] = [[[0, 160, 60, 32], [240, 160, 80, 32]], [PLAYER], []];
  const floor = [60, 160, 180, 32];
  const size = below(60);
  pick([
    () => walls.push([110 + size, 160, 130 - size, 32]),
    () => walls.push(floor, [200, 140 - size, 20, 20 + size]),
    () => walls.push(floor) && spikes.push([90, 150, 30 + size, 10]),
    () => things.push([62, 160, 176, 8, 'Ferry', { properties: { speed: 60 + size } }]),
    () => walls.push(floor, [0, 0, 320, 64])
      && things.push([150, 64, 10, 96, 'RedGate'], [60 + 2.4 * size, 150, 8, 8, 'RedKey']),
  ])();
  if (chance(0.95)) things.push(EXIT.with(4, pick(['Exit', 'Exit', 'Flag', 'Door'])));
  if (chance(0.4)) things.push([40, 140 - below(60), 8, 8, pick(['Coin', 'Gem'])]);
  if (chance(0.3)) things.push([44, 156, 12, 4, 'Pad']);
  const cell = chance(0.15) ? 32 : 16;
  const crates = [[260, 130 - size, 16, 30 + size]];
  return objectMap({ Walls: walls, Spikes: spikes, Crates: crates, Things: things },
    { tilewidth: cell, tileheight: cell, width: 320 / cell, height: 192 / cell });
}

/** Returns the files of a random game: some Tiled maps, or an LDtk project. */
function randomGame(random) {
  const name = random.pick(['cave', 'town', 'Sky [1]']);
  if (random.chance(0.8)) {
    return Object.fromEntries(times(1 + random.below(3), (i) =>
      [`${name} ${i}.tmj`, randomMap(random)]));
  }
  const things = () => [['Player', 16, 144], ['Exit', 280, 144 - 16 * random.below(7)]];
  return {
    [`${name}.ldtk`]: ldtkProject({ Hall: 10, Attic: 10 }, { Hall: things(), Attic: things() }),
  };
}

/** The numbers that a sequence types, each with its range. */
const NUMBERS = Object.entries({
  'jump.height': [30, 100], 'jump.apex_time': [0.3, 0.6], 'jump.horizontal_speed': [60, 220],
  'jump.body.width': [6, 16], 'character.coyote_time': [0, 0.2], 'reach.min_slack': [0, 14],
  'fps': [30, 75],
});

const SWITCHES = ['character.wall_jump.enabled', 'character.dash.enabled', 'jump.events.0.time-on',
  'character.ledge_grab-on', 'reach.hazard_inset-on', 'reach.separate_runs'];

/** One person's visit to the page. Each of the methods in ACTIONS is one thing that they do. */
class Sequence {
  /** The files that the person has on disk, for each `level.id` that the page has had. */
  #disk = new Map();
  log = [];

  constructor(editor, random) {
    Object.assign(this, { editor, random });
  }

  /** Returns the id of the open files, or null for the sample. */
  async #filesId() {
    const fragment = await this.editor.page.evaluate(() => location.hash);
    return new URLSearchParams(fragment).get('level.id');
  }

  /** Returns the open files, and the project file that the page exports for them. */
  async #export() {
    const files = this.#disk.get(await this.#filesId());
    return { ...files, ...await exportedFiles(this.editor, 'project', files ? 1 : 2) };
  }

  async #drop(files) {
    const before = await this.#filesId();
    await this.editor.drop(files);
    const id = await this.#filesId();
    // The start of an id stays the same while the files update the open project.
    const isUpdate = before?.split('.')[0] === id.split('.')[0];
    this.#disk.set(id, { ...isUpdate && this.#disk.get(before), ...files });
  }

  /** Chooses a random option in a random one of these drop-down lists, if there are any. */
  async #choose(selector) {
    const lists = await this.editor.page.locator(selector).all();
    if (lists.length === 0) return;
    const list = await reveal(this.random.pick(lists));
    const [id, ...values] = await list.evaluate((select) => [select.id,
      ...[...select.options].filter((each) => !each.disabled).map(({ value }) => value)]);
    const value = this.random.pick(values.filter(Boolean));
    this.log.push(`${id}=${value}`);
    if (value) await list.selectOption(value);
    await this.editor.waitForIdle();
  }

  /** Returns all that the person can see of their work. */
  async #work() {
    const controls = await this.editor.page.evaluate(() =>
      [...document.querySelectorAll('.control :is(input, select), #markers select, #layers select')]
        .filter((control) => !control.closest('.control[hidden], [data-mode=off], #fixture-form'))
        .map(({ id, type, checked, value }) => `${id}=${type === 'checkbox' ? checked : value}`));
    const texts = ['level-name', 'markers'].map((id) => this.editor.text(id));
    return [await verdictOnScreen(this.editor), ...controls, ...await Promise.all(texts)];
  }

  #canUndo() {
    return this.editor.byId('undo').isEnabled();
  }

  dropGame() {
    return this.#drop(randomGame(this.random));
  }

  async dropEditedMap() {
    const names = Object.keys({ ...this.#disk.get(await this.#filesId()) })
      .filter((name) => name.endsWith('.tmj'));
    if (names.length) await this.#drop({ [this.random.pick(names)]: randomMap(this.random) });
  }

  dropCharacter() {
    const jump = { gravity: 700, initial_velocity: 220 + this.random.below(140) };
    return this.editor.drop({ 'hero.json': JSON.stringify({ ...HERO, jump, run_speed: 140 }) });
  }

  /** Opening the page's own export must leave the verdict as it is. */
  async dropOwnExport() {
    const before = await verdictOnScreen(this.editor);
    await this.editor.drop({ 'arcd.json': (await this.#export())['arcd.json'] });
    assert.equal(await this.editor.text('level-error'), '');
    assert.equal(await verdictOnScreen(this.editor), before);
  }

  type() {
    const [id, [low, high]] = this.random.pick(NUMBERS);
    const value = this.random.between(low, high).toFixed(high < 1 ? 2 : 0);
    this.log.push(`${id}=${value}`);
    return this.editor.set({ [id]: value });
  }

  /** Types a height that is refused, or is no number, and takes it back. */
  async mistype() {
    const before = await this.#work();
    await this.editor.type('jump.height', this.random.pick(['1e12\n', '-5\n', '4o']));
    await this.editor.click('undo');
    assert.deepEqual(await this.#work(), before);
  }

  flipSwitch() {
    return toggle(this.editor, this.random.pick(SWITCHES));
  }

  async flipFixture() {
    if (await this.editor.byId('fixture-0-on').count()) await toggle(this.editor, 'fixture-0-on');
    else await this.#choose('#fixture-add');
  }

  chooseRole() {
    return this.#choose('#markers select');
  }

  chooseRule() {
    return this.#choose('#edge-fields select, [id="reach.exit_mode"]');
  }

  pickLayer() {
    return this.#choose('#layers > li:not(:first-child, :last-child) > .role select');
  }

  chooseLevel() {
    return this.#choose('#level-choice');
  }

  async place() {
    const { editor, random } = this;
    await toggle(editor, `place-${random.pick(['start', 'goal', 'spring'])}`);
    const { x, y, width, height } = await editor.byId('world').boundingBox();
    await editor.page.mouse.click(x + width * random.between(0.3, 0.7),
      y + height * random.between(0.45, 0.6));
    await editor.waitForIdle();
    await editor.press('Escape');
  }

  async undo() {
    if (await this.#canUndo()) await this.editor.click('undo');
  }

  async undoAndRedo() {
    const seen = [];
    for (let left = 1 + this.random.below(3); left > 0 && await this.#canUndo(); left--) {
      seen.push(await this.#work());
      await this.editor.click('undo');
    }
    for (const work of seen.reverse()) {
      assert.ok(await this.editor.byId('redo').isEnabled(), 'Redo is off.');
      await this.editor.click('redo');
      assert.deepEqual(await this.#work(), work);
    }
  }

  async reload() {
    const before = await this.#work();
    await this.editor.reload();
    assert.deepEqual(await this.#work(), before);
  }

  /** Compares the verdict of every level with the command line's, and returns those verdicts. */
  async compare() {
    const files = await this.#export();
    const levels = await check(files);
    this.log.push(files['arcd.json']);
    const choices = await this.editor.page.locator('#level-choice option').allTextContents();
    const shown = choices.length ? await this.editor.byId('level-choice').inputValue() : undefined;
    const verdicts = [];
    for (const name of new Set([shown, ...choices])) {
      if (name !== shown) await this.editor.set({ 'level-choice': name });
      const level = levels.find((each) => !name || (each.level ?? each.file) === name);
      verdicts.push(await verdictOnScreen(this.editor));
      assert.equal(verdicts.at(-1), verdictOfCheck(level), `${name}: ${level.error?.detail}`);
    }
    return verdicts;
  }
}

const ACTIONS = ['dropGame', 'dropEditedMap', 'dropCharacter', 'dropOwnExport', 'type', 'type',
  'type', 'mistype', 'flipSwitch', 'flipFixture', 'chooseRole', 'chooseRole', 'chooseRule',
  'pickLayer', 'chooseLevel', 'place', 'undo', 'undoAndRedo', 'reload'];

/** Plays the sequence of one seed, and returns the verdicts that it has compared. */
async function play(editor, seed) {
  const random = seeded(seed);
  const sequence = new Sequence(editor, random);
  const actions = [random.chance(0.9) ? 'dropGame' : 'type',
    ...times(STEPS - 2, () => random.pick(ACTIONS)), 'undoAndRedo'];
  try {
    for (const action of actions) {
      sequence.log.push(action);
      await sequence[action]();
    }
    return await sequence.compare();
  } catch (error) {
    throw new Error(`Seed ${seed}: ${sequence.log.join(', ')}\n${error.message}`, { cause: error });
  }
}

withEditor('random sequences', (test) => {
  const firstSeed = 50 * Number(process.env.SEED ?? 0);
  const setups = [['desktop', {}], ['phone', PHONE]].flatMap(([width, options]) => [
    [`${width}: service`, options], [`${width}: static site`, { ...options, isStatic: true }],
  ]);
  for (const [i, [name, options]] of setups.entries()) {
    test(`${name}: the verdict is the command line's`, async (first, { open }) => {
      await first.page.close();
      const verdicts = [];
      for (let seed = i; seed < 50; seed += setups.length) {
        // Every third sequence starts from the default preset, which follows the tile size.
        const editor = await open(seed % 3 ? withHero().link : linkTo({ view: 'reach' }));
        verdicts.push(...await play(editor, firstSeed + seed));
        await editor.page.close();
      }
      const counts = ['complete', 'incomplete'].map((word) =>
        verdicts.filter((verdict) => verdict.startsWith(word)).length);
      assert.ok(Math.min(...counts) >= verdicts.length / 5, verdicts.join('; '));
    }, options);
  }
});
