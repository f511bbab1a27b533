// Tests the example page api/examples/canvas.html, served from a different origin than arcd.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { root } from '../support/service.js';
import { withEditor } from './editor.js';

const exampleHtml = readFileSync(`${root}api/examples/canvas.html`, 'utf8');

withEditor('the example page', (test) => {
  test('draws an arc from another origin, in under 30 lines', async ({ page }, { service }) => {
    assert.ok(exampleHtml.trimEnd().split('\n').length < 30);
    const site = createServer((_, reply) =>
      reply.setHeader('Content-Type', 'text/html').end(exampleHtml));
    await once(site.listen(0, '127.0.0.1').unref(), 'listening');
    await page.goto(`http://127.0.0.1:${site.address().port}/?arcd=${service.url}`);

    const waitForPixel = (point) => page.waitForFunction(([x, y]) =>
      document.querySelector('canvas').getContext('2d').getImageData(x, y, 1, 1).data[3], point);
    await waitForPixel([320, 60]);
    await page.locator('canvas').hover({ position: { x: 220, y: 100 } });
    await waitForPixel([220, 100]);
    // Halfway to the apex, a parabola has three quarters of its height.
    await waitForPixel([120, 150]);
    site.close();
  });
});
