// Runs calls in a worker, one at a time. messages.js is the worker's side.

/** @import { Call, Reply } from './instance.js' */
/** @import { Platform, WorkerHandle } from './load.js' */

/**
 * A call that waits or runs. One without a `call` only passes on the closed levels.
 * @typedef {{ call?: Call, closed?: number[], finish: (reply: Reply) => void }} Job
 */

/**
 * How many milliseconds an aborted call may go on. WebAssembly cannot be interrupted, so after that
 * its worker is replaced. Most calls end much sooner than a new worker could start.
 */
const ABORT_GRACE = 50;

export class WorkerQueue {
  #module;
  #platform;
  /** @type {WorkerHandle | undefined} */
  #worker;
  /**
   * The ids of the levels that the worker has open.
   * @type {Set<number>}
   */
  #levels = new Set();
  /** @type {Set<Job>} */
  #waiting = new Set();
  /** @type {Job | undefined} */
  #running;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #abortTimer;

  /**
   * @param {WebAssembly.Module} module
   * @param {Platform} platform
   */
  constructor(module, platform) {
    this.#module = module;
    this.#platform = platform;
  }

  /**
   * Resolves to the reply, or rejects with the signal's reason as soon as that is aborted.
   * @type {(call: Call, signal?: AbortSignal) => Promise<Reply>}
   */
  answer(call, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = () => {
        reject(signal?.reason);
        this.#waiting.delete(job);
        if (this.#running === job) this.#abortTimer = setTimeout(() => this.#fail(''), ABORT_GRACE);
      };
      /** @type {Job} */
      const job = {
        call,
        finish(reply) {
          signal?.removeEventListener('abort', abort);
          resolve(reply);
        },
      };
      signal?.addEventListener('abort', abort);
      this.#add(job);
    });
  }

  /** Frees a level after the calls that are already waiting. */
  closeLevel(/** @type {number} */ id) {
    if (this.#worker) this.#add({ closed: [id], finish() {} });
  }

  /** Stops the worker. Every call that has not finished gets a reply with the status 0. */
  close() {
    const waiting = [...this.#waiting];
    this.#waiting.clear();
    this.#fail('closed');
    for (const job of waiting) job.finish({ status: 0, text: 'closed' });
  }

  /** @param {Job} job */
  #add(job) {
    this.#waiting.add(job);
    if (!this.#running) this.#startNext();
  }

  #startNext() {
    const [job] = this.#waiting;
    this.#running = job;
    if (!job) return;
    this.#waiting.delete(job);
    const { closed = [] } = job;
    let { call } = job;
    if (call?.level && this.#levels.has(call.level.id)) {
      call = { ...call, level: { id: call.level.id } };
    }
    for (const id of closed) this.#levels.delete(id);
    try {
      const module = this.#worker ? undefined : this.#module;
      (this.#worker ??= this.#startWorker()).post({ module, closed, call });
    } catch (error) {
      this.#fail(String(error));
    }
  }

  #startWorker() {
    // A worker that has been stopped may still deliver an event.
    const worker = this.#platform.startWorker(
      (reply) => worker === this.#worker && this.#finish(reply ?? { status: 200, text: '' }),
      (error) => worker === this.#worker && this.#fail(error.message ?? 'its worker did not load'));
    return worker;
  }

  /** @param {Reply} reply */
  #finish(reply) {
    clearTimeout(this.#abortTimer);
    const level = this.#running?.call?.level;
    if (reply.status === 0) this.#levels.clear();
    else if (level && reply.status === 200) this.#levels.add(level.id);
    this.#running?.finish(reply);
    this.#startNext();
  }

  /** Stops the worker and fails its call. The next call starts a new one. */
  #fail(/** @type {string} */ reason) {
    this.#worker?.stop();
    this.#worker = undefined;
    this.#finish({ status: 0, text: reason });
  }
}
