// api/examples/canvas.html, served from an origin of its own.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { root } from '../support/service.js';
import { withEditor } from './editor.js';

const example = readFileSync(`${root}api/examples/canvas.html`, 'utf8');

withEditor('the example page', (test) => {
  test('draws an arc from another origin, in under 30 lines', async ({ page }, { service }) => {
    assert.ok(example.trimEnd().split('\n').length < 30);
    const site = createServer((_, reply) =>
      reply.setHeader('Content-Type', 'text/html').end(example));
    await once(site.listen(0, '127.0.0.1').unref(), 'listening');
    await page.goto(`http://127.0.0.1:${site.address().port}/?arcd=${service.url}`);

    const inkAt = (point) => page.waitForFunction(([x, y]) =>
      document.querySelector('canvas').getContext('2d').getImageData(x, y, 1, 1).data[3], point);
    await inkAt([320, 60]);
    await page.locator('canvas').hover({ position: { x: 220, y: 100 } });
    await inkAt([220, 100]);
    // Halfway to the apex, a parabola has three quarters of its height.
    await inkAt([120, 150]);
    site.close();
  });
});
