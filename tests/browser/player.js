// Plays the editor's game on a display that the test controls, so that each key goes to a known
// frame however busy the machine is.

/** Runs in the page. From then on, time passes and pictures are drawn only in `window.draw`. */
function takeOverTime() {
  let [now, callbacks] = [Math.ceil(performance.now()), []];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  window.cancelAnimationFrame = (id) => id && (callbacks[id - 1] = undefined);
  window.draw = (milliseconds) => {
    now += milliseconds;
    const due = callbacks;
    callbacks = due.map(() => undefined);
    due.forEach((callback) => callback?.(now));
  };
}

export class Player {
  /** `rate` is the display's, and `fps` the game's. */
  constructor(editor, { rate = 60, fps = 60 } = {}) {
    Object.assign(this, { editor, rate, fps, keyboard: editor.page.keyboard });
  }

  /** Runs `action`, which by default clicks Play, and draws the game's first picture. */
  async start(action = () => this.editor.byId('play-level').click()) {
    await this.editor.page.evaluate(takeOverTime);
    await action();
    await this.editor.waitForIdle();
    await this.editor.page.evaluate(() => window.draw(0));
    return this;
  }

  /** Returns the frame that the page shows, as { frame, x, y }. */
  async shown() {
    const text = (await this.editor.text('run-frame')).replaceAll('−', '-');
    const [frame, x, y] = text.match(/-?[\d.]+/g).map(Number);
    return { frame, x, y };
  }

  /**
   * Lets a number of the game's frames pass. After each picture it waits until the page shows the
   * frames that were due, or the run is over. Returns the text of what each picture showed.
   */
  wait(frames) {
    return this.editor.page.evaluate(async ([count, rate, fps]) => {
      const readout = document.getElementById('run-frame');
      const status = document.getElementById('play-status');
      const shown = () => Number(/\d+/.exec(readout.textContent));
      const [first, texts] = [shown(), []];
      for (let picture = 1; picture <= Math.round(count * rate / fps); picture++) {
        window.draw(1000 / rate);
        const due = first + Math.floor(picture * fps / rate + 0.499);
        for (let i = 0; shown() < due && status.dataset.tone === 'second'; i++) {
          if (i > 10_000) throw new Error(`Frame ${due} was due, and ${shown()} is shown.`);
          await new Promise((resolve) => setTimeout(resolve));
        }
        texts.push(readout.textContent);
      }
      return texts;
    }, [frames, this.rate, this.fps]);
  }

  /** Holds keys for a number of frames, and then lets go. */
  async hold(keys, frames) {
    for (const key of keys) await this.keyboard.down(key);
    const texts = await this.wait(frames);
    for (const key of keys) await this.keyboard.up(key);
    return texts;
  }

  /** Downloads the run, and returns the request to /play that the file holds. */
  async downloadRun() {
    const { editor } = this;
    return JSON.parse((await editor.downloaded(() => editor.byId('download-run').click())).text);
  }

  /** Returns the tone and the text of the game's status. */
  status() {
    return this.editor.byId('play-status')
      .evaluate((line) => `${line.dataset.tone}: ${line.textContent}`);
  }
}

/** Returns the controls that the page shows as pressed. */
export const keysShown = (editor) => editor.page.locator('#pad [data-down]')
  .evaluateAll((keys) => keys.map((key) => key.dataset.control));
