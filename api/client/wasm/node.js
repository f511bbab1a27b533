// The entry point of 'arcd-client/wasm' for Node.js. wasm.d.ts declares and documents it.
import { readFile } from 'node:fs/promises';
import { URL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { loadOn } from './load.js';

export const loadArcd = loadOn({
  defaultAddress: () => new URL('../arcd.wasm', import.meta.url),
  read: (address) => readFile(String(address).startsWith('file:') ? new URL(address) : address),
  startWorker(onMessage, onError) {
    // A worker would inherit flags such as --input-type, which are valid only for the main script.
    const worker = new Worker(new URL('./node-worker.js', import.meta.url), { execArgv: [] });
    // A worker keeps the process alive only while it has a message to answer.
    worker.on('error', onError).on('message', (message) => {
      worker.unref();
      onMessage(message);
    });
    return {
      post(message) {
        worker.ref();
        worker.postMessage(message);
      },
      stop: () => void worker.terminate(),
    };
  },
});
