// Launches the browsers, and drives the editor as a user would. The browser tests share these
// helpers.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { after, before, it } from 'node:test';
import axe from 'axe-core';
import { firefox } from 'playwright-bidi';
import { chromium } from 'playwright-core';
import { binary } from '../support/service.js';
import { withService } from '../support/suite.js';
import { serveFolder } from './static-host.js';

/** Returns the program that the environment variable names, or else finds `name` on the PATH. */
function findProgram(variable, name) {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const path = process.env[variable] ?? candidates.find(existsSync);
  assert.ok(path, `There is no ${name} on the PATH; name one in ${variable}.`);
  return path;
}

/**
 * Launches Chromium's headless shell. It has no browser window to draw, which halves a test's time.
 */
export const launchChromium = () => chromium.launch({
  executablePath: findProgram('CHROMIUM', 'chromium-headless-shell'),
  args: ['--disable-gpu', '--disable-quic'],
});

/**
 * Launches an unpatched Firefox through WebDriver BiDi. playwright-bidi is an alias for the last
 * playwright-core that does not send emulation.setMediaFeaturesOverride, which Firefox ESR lacks.
 */
export const launchFirefox = () =>
  firefox.launch({ channel: 'moz-firefox', executablePath: findProgram('FIREFOX', 'firefox-esr') });

/**
 * Waits until the status line contains `text`. Use it when a level must be read before it is
 * solved.
 */
export const waitForStatus = (editor, text) =>
  editor.byId('status').filter({ hasText: text }).waitFor();

/** Asserts that axe-core finds no violation, and that no panel overflows horizontally. */
export async function assertAccessible({ page }, when) {
  await page.evaluate(axe.source);
  const problems = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ preload: false });
    const panels = 'html, header, #inspector, #results, #strip, #run-bar';
    const overflowing = [...document.querySelectorAll(panels)]
      .filter((part) => part.scrollWidth > part.clientWidth);
    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
      ...overflowing.map((part) => `too wide: ${part.id || part.localName}`),
    ];
  });
  assert.deepEqual(problems, [], when);
}

/** The browser context options for a phone. */
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/**
 * Returns a version 1 permalink with these values. It opens the sample level unless `level` is set.
 */
export const linkTo = (values) => `#${new URLSearchParams({ v: 1, ...values })}`;

/**
 * Changes a permalink's `level.id`, so that it acts as in a browser that does not have the files.
 */
export const withoutStoredFiles = (link) => link.replace(/level\.id=/, '$&other');

/** The field values for a plain parabola with gravity 512, launch speed 256 and run speed 128. */
export const PLAIN = {
  'jump.height': 64, 'jump.apex_time': 0.5, 'jump.distance': 128, 'jump.fall_multiplier': 1,
  'jump.apex_hang.speed': '', 'jump.min_height': '',
};

/** The folder that `make site` writes. */
export const SITE_FOLDER = join(dirname(binary), 'site');

/** The timeout that ends a test whose page never becomes idle. */
const TEST_TIMEOUT = { timeout: 300_000 };

/**
 * Runs in the page, and records in `canvas.texts` every text that was drawn since the last clear.
 */
function recordLabels() {
  const { prototype } = CanvasRenderingContext2D;
  const { reset, fillText } = prototype;
  prototype.reset = function () {
    this.canvas.texts = [];
    reset.call(this);
  };
  prototype.fillText = function (...args) {
    this.canvas.texts.push(args[0]);
    fillText.apply(this, args);
  };
}

/**
 * Wraps a Playwright page that shows the editor. Most actions wait for the answer before they
 * resolve.
 */
export class Editor {
  constructor(page) {
    this.page = page;
  }

  /** Returns the locator for an element id, which may contain dots. */
  byId(id) {
    return this.page.locator(`[id="${id}"]`);
  }

  /** Waits until the page shows the answer to the last change. */
  waitForIdle() {
    return this.page.evaluate(() => new Promise((resolve) => {
      const stage = document.getElementById('stage');
      const check = () => stage.ariaBusy === 'false' && resolve();
      new MutationObserver(check).observe(stage, { attributes: true });
      check();
    }));
  }

  async click(id) {
    await this.byId(id).click();
    await this.waitForIdle();
  }

  /** Replaces a field's text key by key, and leaves the focus in the field. */
  async type(id, text) {
    await this.byId(id).evaluate((input) => {
      input.closest('details')?.setAttribute('open', '');
      input.focus();
      input.select();
    });
    await this.page.keyboard.type(text);
    await this.waitForIdle();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.waitForIdle();
    }
  }

  /** Types or chooses values, by the ids of their controls. */
  async set(values) {
    for (const [id, value] of Object.entries(values)) {
      const isChoice = await this.byId(id).evaluate((element) => {
        element.closest('details')?.setAttribute('open', '');
        return element.matches('select');
      });
      if (isChoice) await this.byId(id).selectOption(String(value));
      else await this.type(id, `${value}\n`);
      await this.waitForIdle();
    }
  }

  /** Returns the drop-down list that selects the role of a layer or a part, by its name. */
  role(name) {
    return this.byId('layers').getByLabel(name, { exact: true });
  }

  /** Gives a layer or a part a role. */
  async pick(name, role) {
    await this.role(name).evaluate((select) => select.closest('details')?.setAttribute('open', ''));
    await this.role(name).selectOption(role);
    await this.waitForIdle();
  }

  async reload() {
    await this.page.reload();
    await this.waitForIdle();
  }

  text(id) {
    return this.byId(id).textContent();
  }

  /** Asserts the status line's colour and text. */
  async assertStatus(tone, pattern) {
    const [actual, text]
      = await this.byId('status').evaluate((status) => [status.dataset.tone, status.textContent]);
    assert.match(text, pattern);
    assert.equal(actual, tone, text);
  }

  /** Returns the texts that are drawn on the stage. */
  labels() {
    return this.byId('world').evaluate((canvas) => canvas.texts);
  }

  /** Runs `action`, and returns the name and the text of the file that it downloads. */
  async downloaded(action) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') };
  }

  /** Downloads the scene as "json", "csv" or "svg", and returns the text. */
  async exported(format) {
    return (await this.downloaded(() => this.exportAs(`download-${format}`))).text;
  }

  /** Returns the number that a field shows. */
  async number(id) {
    return Number(await this.byId(id).inputValue());
  }

  /** Returns the unrounded value of a figure in the results panel. */
  async figure(label) {
    const cell = this.page.locator(`.figures dt:text-is("${label}") + dd data`);
    return Number(await cell.first().getAttribute('value'));
  }

  /** Returns the centre of a handle, in page pixels. */
  async handle(name) {
    const { x, y, width, height } = await this.byId(`handle-${name}`).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /**
   * Returns a function from level coordinates to page pixels. It is calibrated on the view's start
   * and landing handles.
   */
  async levelToPage(view = 'jump') {
    const [from, to] = [await this.handle(`${view}.origin`), await this.handle(`${view}.landing`)];
    const [x0, y0] = [await this.number(`${view}.origin.x`), await this.number(`${view}.origin.y`)];
    const scale = (to.x - from.x) / await this.number(`${view}.distance`);
    return (x, y) => ({ x: from.x + (x - x0) * scale, y: from.y + (y - y0) * scale });
  }

  async dragTo(name, point) {
    const { x, y } = await this.handle(name);
    await this.drag(name, point.x - x, point.y - y);
  }

  /** Returns the zoom in pixels per unit, measured between the two ends of the jump. */
  async scale() {
    const [from, to] = [await this.handle('jump.origin'), await this.handle('jump.landing')];
    return (to.x - from.x) / await this.number('jump.distance');
  }

  /** Drags a handle by an offset in pixels. */
  async drag(name, dx, dy) {
    const { x, y } = await this.handle(name);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + dx, y + dy, { steps: 5 });
    await this.page.mouse.up();
    await this.waitForIdle();
  }

  /** Drops files on the page. `files` maps each name to its text. */
  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const [name, text] of entries) transfer.items.add(new File([text], name));
      return transfer;
    }, Object.entries(files));
    await this.byId('world').dispatchEvent('dragenter', { dataTransfer });
    await this.byId('drop').dispatchEvent('drop', { dataTransfer });
    await this.waitForIdle();
  }

  async exportAs(item) {
    await this.byId('export').click();
    await this.byId(item).click();
  }

  /** Runs `action`, and returns the text that it copies to the clipboard. */
  async copied(action) {
    await this.byId('toast').evaluate((toast) => toast.replaceChildren());
    await action();
    await this.page.waitForSelector('#toast:has-text("copied")');
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Clicks Copy link, and returns the permalink. */
  link() {
    return this.copied(() => this.byId('copy-link').click());
  }

  /**
   * Returns the values of the visible controls and the text of the results, to compare two pages.
   */
  snapshot() {
    return this.page.evaluate(() => [
      ...[...document.querySelectorAll('.control:not([hidden], [data-mode=off]) label')]
        .filter((label) => !label.closest('[data-view][hidden]'))
        .map(({ control }) => `${control.id}=${control.value}`),
      ...['status', 'report'].map((id) => document.getElementById(id).textContent),
    ]);
  }

  /**
   * Returns whether a canvas has the theme colour `tone` within 5 pixels of a point on the page.
   */
  isPainted(point, tone, layer = 'world') {
    return this.byId(layer).evaluate((canvas, [{ x, y }, name]) => {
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
 * Defines a suite that has a service and a Chromium. `define` receives `test(name, body, options)`.
 * The body receives an open editor and { service, open, errors }. The options are those of a
 * browser context, plus the `link` to open. `test.atBothWidths` runs a test at desktop and at phone
 * width. `test.everywhere` runs it against the service at one of those widths, and against the
 * static site at the other; with ALL_PAIRS set, against both at both. A test fails if the console
 * logs an error that the test does not remove from `errors`, or if the page sends a request to any
 * host but loopback.
 */
export function withEditor(suite, define) {
  withService(suite, (service) => {
    let browser, site;
    before(async () => {
      [browser, site] = await Promise.all([launchChromium(), serveFolder(SITE_FOLDER)]);
    });
    after(() => {
      site?.close();
      return browser?.close();
    });

    async function run(body, { link, isStatic, ...options } = {}) {
      const context = await browser.newContext({
        viewport: { width: 1200, height: 760 },
        permissions: ['clipboard-read', 'clipboard-write'],
        reducedMotion: 'reduce',
        ...options,
      });
      context.setDefaultTimeout(60_000);
      const errors = [];
      await context.addInitScript(recordLabels);
      context.on('console', (entry) => {
        // Chromium logs every 422 from /level as an error, although the page handles it.
        const isRefusal = entry.text().includes('422') && entry.location().url.includes('/level?');
        if (entry.type() === 'error' && !isRefusal) errors.push(entry.text());
      });
      context.on('weberror', (event) => errors.push(event.error().stack));
      context.on('request', (request) => {
        if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) errors.push(request.url());
      });

      async function open(address = '') {
        const editor = new Editor(await context.newPage());
        await editor.page.goto(new URL(address, isStatic ? site.url : service.url).href);
        await editor.waitForIdle();
        return editor;
      }
      try {
        await body(await open(link), { service, open, errors, isStatic });
      } finally {
        await context.close();
        if (errors.length) console.error(errors);
      }
      assert.deepEqual(errors, []);
    }
    const test = (name, body, options) => it(name, TEST_TIMEOUT, () => run(body, options));
    test.atBothWidths = (name, body, options) => {
      test(`desktop: ${name}`, body, options);
      test(`phone: ${name}`, body, { ...PHONE, ...options });
    };
    let count = 0;
    test.everywhere = (name, body, options) => {
      const isPhoneStatic = count++ % 2 === 0;
      for (const isStatic of [false, true]) {
        const widths = process.env.ALL_PAIRS ? [false, true] : [isStatic === isPhoneStatic];
        for (const isPhone of widths) {
          test(`${isPhone ? 'phone' : 'desktop'}: ${isStatic ? 'static site' : 'service'}: ${name}`,
            body, { ...isPhone && PHONE, isStatic, ...options });
        }
      }
    };
    define(test);
  });
}
