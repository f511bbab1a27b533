// The script of a Web Worker.
import { answerMessage } from './messages.js';

self.onmessage = ({ data }) => self.postMessage(answerMessage(data));
