// Opens the editor in Chromium, and works it as a user would.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, before, it } from 'node:test';
import { chromium } from 'playwright-core';
import { withService } from '../support/suite.js';

/** The one named in CHROMIUM, or else the one on the PATH. */
export function launchChromium() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(executablePath, 'There is no chromium on the PATH; name one in CHROMIUM.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

export class Editor {
  constructor(page) {
    this.page = page;
  }

  at(id) {
    return this.page.locator(`[id="${id}"]`);
  }

  /** Waits until the page shows the answer to the last change. */
  settled() {
    return this.page.waitForSelector('#stage[aria-busy=false]');
  }

  async click(id) {
    await this.at(id).click();
    await this.settled();
  }

  /** Types or chooses values, by the ids of their controls. */
  async set(values) {
    for (const [id, value] of Object.entries(values)) {
      const control = this.at(id);
      const closed = this.page.locator('details:not([open])', { has: control });
      if (await closed.count()) await closed.locator('summary').click();
      const isChoice = await control.evaluate((element) => element.matches('select'));
      await control[isChoice ? 'selectOption' : 'fill'](String(value));
      await this.settled();
    }
  }

  async number(id) {
    return Number(await this.at(id).inputValue());
  }

  /** The exact value behind a figure in the results. */
  async figure(label) {
    const cell = this.page.locator(`.figures dt:text-is("${label}") + dd data`);
    return Number(await cell.first().getAttribute('value'));
  }

  /** The middle of a handle, in the page's pixels. */
  async handle(name) {
    const { x, y, width, height } = await this.at(`handle-${name}`).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Pixels to a unit, from the two ends of the jump. */
  async scale() {
    const [from, to] = [await this.handle('jump.origin'), await this.handle('jump.landing')];
    return (to.x - from.x) / await this.number('jump.distance');
  }

  async drag(name, dx, dy) {
    const { x, y } = await this.handle(name);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + dx, y + dy, { steps: 5 });
    await this.page.mouse.up();
    await this.settled();
  }

  /** Drops files, given as texts by name, on the page. */
  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const [name, text] of entries) transfer.items.add(new File([text], name));
      return transfer;
    }, Object.entries(files));
    await this.at('world').dispatchEvent('dragenter', { dataTransfer });
    await this.at('drop').dispatchEvent('drop', { dataTransfer });
    await this.settled();
  }

  async exportAs(item) {
    await this.at('export').click();
    await this.at(item).click();
  }

  /** What `action` puts on the clipboard. */
  async copied(action) {
    await this.at('toast').evaluate((toast) => toast.replaceChildren());
    await action();
    await this.page.waitForSelector('#toast:has-text("copied")');
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  link() {
    return this.copied(() => this.at('copy-link').click());
  }

  /** The values of all the controls, and the text of the results. */
  snapshot() {
    return this.page.evaluate(() => [
      ...[...document.querySelectorAll('.control:not([hidden], [data-mode=off]) label')]
        .filter((label) => !label.closest('[data-view][hidden]'))
        .map(({ control }) => `${control.id}=${control.value}`),
      ...['verdict', 'report'].map((id) => document.getElementById(id).textContent),
    ]);
  }

  /** Whether the stage has a theme colour within 5 pixels of a point of the page. */
  isPainted(point, tone, layer = 'world') {
    return this.at(layer).evaluate((canvas, [{ x, y }, name]) => {
      canvas.style.color = `var(--${name})`;
      const wanted = getComputedStyle(canvas).color.match(/\d+/g);
      const box = canvas.getBoundingClientRect();
      const copy = new OffscreenCanvas(11, 11).getContext('2d');
      copy.drawImage(canvas, 5 - Math.round(x - box.x), 5 - Math.round(y - box.y));
      const { data } = copy.getImageData(0, 0, 11, 11);
      return data.some((_, i) => i % 4 === 0 && wanted.every((c, k) => data[i + k] === Number(c)));
    }, [point, tone]);
  }
}

/**
 * A suite with a service and a browser. `define` gets `test(name, body, pageOptions)`, whose body
 * gets an open editor and { service, open, errors }. A test fails if the console has an error that
 * it has not taken out of `errors`, or if the page asks anything of a host that is not loopback.
 */
export function withEditor(suite, define) {
  withService(suite, (service) => {
    let browser;
    before(async () => (browser = await launchChromium()));
    after(() => browser?.close());

    define((name, body, options) => it(name, async () => {
      const context = await browser.newContext({
        viewport: { width: 1440, height: 900 },
        permissions: ['clipboard-read', 'clipboard-write'],
        reducedMotion: 'reduce',
        ...options,
      });
      context.setDefaultTimeout(60_000);
      const errors = [];
      context.on('console', (entry) => entry.type() === 'error' && errors.push(entry.text()));
      context.on('weberror', (event) => errors.push(event.error().stack));
      context.on('request', (request) => {
        if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) errors.push(request.url());
      });

      async function open(link = '') {
        const editor = new Editor(await context.newPage());
        await editor.page.goto(new URL(link, service.url).href);
        await editor.settled();
        return editor;
      }
      try {
        await body(await open(), { service, open, errors });
      } finally {
        await context.close();
        if (errors.length) console.error(errors);
      }
      assert.deepEqual(errors, []);
    }));
  });
}
