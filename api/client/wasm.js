// The entry point of 'arcd-client/wasm' for browsers. wasm.d.ts declares and documents it.
import { loadOn } from './wasm/load.js';

/** @type {import('./wasm/load.js').Platform} */
const browser = {
  // Bundlers find the files to ship by these two `new URL` expressions, so both must stay literal.
  defaultAddress: () => new URL('./arcd.wasm', import.meta.url),
  startWorker(onMessage, onError) {
    const worker = new Worker(new URL('./wasm/worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onerror = onError;
    return {
      post: (message) => worker.postMessage(message),
      stop: () => worker.terminate(),
    };
  },
  // WebAssembly.compileStreaming is not used, because many static hosts send the wrong media type.
  async read(address) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response.arrayBuffer();
  },
};

export const loadArcd = loadOn(browser);
