// The helpers of the tests that set up a game in the Reach view, export it, and check it on the
// command line.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { runArcd } from '../support/service.js';

/** The character of reach-levels.js, as a character file has it. */
export const HERO = { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, body: [10, 16] };

/** Returns the tone and the text of the verdict on screen. */
export const statusOf = (editor) =>
  editor.byId('status').evaluate(({ dataset, textContent }) => [dataset.tone, textContent]);

/** Asserts whether the level is complete, and how the verdict starts, as in "1 of 2". */
export async function assertVerdict(editor, isComplete, count = isComplete ? '1 of 1' : '0 of 1') {
  const [tone, text] = await statusOf(editor);
  assert.ok(text.startsWith(`${count} reached`), text);
  assert.equal(tone !== 'bad', isComplete, text);
}

/** Opens every closed section around a control, and returns its locator. */
export async function reveal(locator) {
  await locator.evaluate((element) => {
    for (let at = element; (at = at.parentElement.closest('details'));) at.open = true;
  });
  return locator;
}

/** Clicks a switch or a button, wherever it is. */
export async function toggle(editor, id) {
  await reveal(editor.byId(id));
  await editor.click(id);
}

/** Returns the drop-down list with the role of a kind of marker. */
export const roleList = (editor, name) => editor.byId('markers').getByLabel(name, { exact: true });

export async function setRole(editor, name, role) {
  await (await reveal(roleList(editor, name))).selectOption(role);
  await editor.waitForIdle();
}

/**
 * Clicks the button that places a thing, and then these points of a level whose start is at (20,
 * 160). It finds the zoom by moving the start's handle one cell and undoing that.
 */
export async function placeAt(editor, thing, ...points) {
  const handle = editor.byId('handle-reach.origin');
  const before = await editor.handle('reach.origin');
  await handle.press('Shift+ArrowRight');
  await editor.waitForIdle();
  const scale = ((await editor.handle('reach.origin')).x - before.x) / 16;
  await editor.click('undo');
  await toggle(editor, `place-${thing}`);
  for (const [x, y] of points) {
    const start = await editor.handle('reach.origin');
    await editor.page.mouse.click(start.x + (x - 20) * scale, start.y + (y - 160) * scale);
    await editor.waitForIdle();
  }
}

/** Writes files, by their paths, into a new folder, which lasts while `use` runs. */
export async function inFolder(files, use) {
  const folder = mkdtempSync(join(tmpdir(), 'arcd-'));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs `arcd check` among these files, and returns its levels. The project file must be valid. */
export const check = (files, path = 'arcd.json') => inFolder(files, (cwd) => {
  const { stdout } = runArcd(['check', path, 'format=json', 'threads=1'], { cwd });
  const { levels, errors } = JSON.parse(stdout);
  assert.deepEqual(errors, [], files[path]);
  return levels;
});

/** Downloads the "character" or the "project", and returns the texts of `count` files by name. */
export async function exportedFiles(editor, kind, count = 1) {
  const downloads = [];
  const arrived = editor.page.waitForEvent('download', (file) => downloads.push(file) === count);
  await editor.exportAs(`download-${kind}`);
  await arrived;
  await editor.waitForIdle();
  return Object.fromEntries(await Promise.all(downloads.map(async (file) =>
    [file.suggestedFilename(), await readFile(await file.path(), 'utf8')])));
}

/** Returns the verdict on screen, such as "incomplete, 2 reached", or else "error". */
export async function verdictOnScreen(editor) {
  const [tone, text] = await statusOf(editor);
  const [, reached] = /^(\d+) of \d+ reached/.exec(text) ?? [];
  return reached ? `${tone === 'bad' ? 'incomplete' : 'complete'}, ${reached} reached` : 'error';
}

/** Returns the verdict of one level of `arcd check`, in the words of verdictOnScreen. */
export function verdictOfCheck({ status, complete, report }) {
  if (status === 'error') return 'error';
  return `${complete ? 'complete' : 'incomplete'}, ${/(\d+) of \d+ goal/.exec(report)[1]} reached`;
}
