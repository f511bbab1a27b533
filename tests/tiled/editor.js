// Drives the real Tiled under Xvfb, with arcd's extension installed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';

/**
 * Runs inside Tiled as a second extension, and calls `play` once the map is open. It replaces the
 * dialogs and the log with stubs that record their text, since a dialog would wait for a user.
 * Everything else is forwarded to Tiled. The records are written to seen.json.
 */
function driver(global, folder, play) {
  const real = global.tiled;
  const seen = { alerts: [], questions: [], issues: [], logs: [], answer: true };
  const clicks = [];
  const own = {
    alert: (text) => seen.alerts.push(text),
    log: (text) => seen.logs.push(text),
    confirm: (text) => seen.questions.push(text) && seen.answer,
    warn(text, click) {
      seen.issues.push(text);
      clicks.push(click);
      real.warn(text, click);
    },
  };
  function start(map) {
    // Wait until the view has been painted, which is when it centres on the map.
    if (Math.abs(real.mapEditor.currentMapView.center.x - map.width * map.tileWidth / 2) > 32) {
      return global.Qt.callLater(start, map);
    }
    global.tiled = new Proxy({}, {
      get: (_, name) => own[name] || real[name],
      set: (_, name, value) => Reflect.set(real, name, value) || true,
    });
    const save = (name) => real.mapFormat('tmx').write(map, `${folder}/${name}`);
    try {
      seen.result = play({ tiled: real, map, save, seen, clicks, own });
    } catch (error) {
      seen.error = `${error} ${error.stack}`;
    }
    const file = new global.TextFile(`${folder}/seen.json`, global.TextFile.WriteOnly);
    file.write(JSON.stringify(seen));
    file.commit();
    global.console.warn('arcd: played');
  }
  real.assetOpened.connect((map) => map.isTileMap && global.Qt.callLater(start, map));
}

/**
 * Starts Tiled with the extension `script`, opens the first of `files`, and runs `play` inside it.
 * `look` is called with the X display while Tiled is still open. Resolves to the recorded alerts,
 * questions, issues and logs, the `result` of `play`, and `files`, which holds the final texts of
 * the files named in `wanted`.
 */
export async function inTiled(script, files, play, { wanted = [], look } = {}) {
  const folder = mkdtempSync(`${tmpdir()}/arcd-extension-`);
  const extensions = `${folder}/.config/tiled/extensions`;
  mkdirSync(extensions, { recursive: true });
  writeFileSync(`${extensions}/arcd.js`, script);
  writeFileSync(`${extensions}/driver.js`,
    `(${driver})(this, ${JSON.stringify(folder)}, ${play});`);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${name}`), { recursive: true });
    writeFileSync(`${folder}/${name}`, text);
  }

  const screen = spawn('Xvfb',
    ['-displayfd', '1', '-screen', '0', '1500x760x24', '-nolisten', 'tcp']);
  const children = [screen];
  try {
    const display = `:${String((await once(screen.stdout, 'data'))[0]).trim()}`;
    const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, DISPLAY: display };
    const tiled = spawn('tiled', ['--new-instance', Object.keys(files)[0]],
      { cwd: folder, env, timeout: 120_000 });
    children.unshift(tiled);
    let stderr = '';
    for await (const text of tiled.stderr.iterator({ destroyOnReturn: false })) {
      if ((stderr += text).includes('arcd: played')) break;
    }
    if (!stderr.includes('arcd: played')) throw new Error(`Tiled ended early: ${stderr}`);
    const read = (name) => readFileSync(`${folder}/${name}`, 'utf8');
    const seen = JSON.parse(read('seen.json'));
    if (seen.error) throw new Error(seen.error);
    await look?.(display);
    return { ...seen, files: wanted.map(read) };
  } finally {
    for (const child of children) {
      if (child.kill(child === screen ? 'SIGTERM' : 'SIGKILL')) await once(child, 'exit');
    }
    rmSync(folder, { recursive: true });
  }
}
