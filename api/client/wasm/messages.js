// The worker's side of the messages that queue.js sends. Each message gets exactly one answer.
import { Instance } from './instance.js';

/** @import { Call, Reply } from './instance.js' */

/**
 * A worker's first message has the `module`. `closed` has the ids of levels to free.
 * @typedef {{ module?: WebAssembly.Module, closed?: number[], call?: Call }} Message
 */

/** @type {Instance} */
let instance;

/** @type {(message: Message) => Reply | undefined} */
export function answerMessage({ module, closed = [], call }) {
  if (module) instance = new Instance(module);
  for (const id of closed) instance.closeLevel(id);
  const reply = call && instance.answer(call);
  // Posting a view would copy the whole of the module's memory.
  return reply && { ...reply, frames: reply.frames?.slice() };
}
