// The script of a worker thread in Node.js.
import { parentPort } from 'node:worker_threads';
import { answerMessage } from './messages.js';

parentPort?.on('message', (message) => parentPort?.postMessage(answerMessage(message)));
