// Loads the module, and builds a client that runs it on this thread or in workers.
import { ArcdError, internals } from '../client.js';
import { Instance, parseReply } from './instance.js';
import { WorkerQueue } from './queue.js';

/** @import { CallOptions, LevelFile, Reader, Send } from '../client.js' */
/** @import * as Api from '../wasm.js' */
/** @import { Call, LevelSource, Reply } from './instance.js' */
/** @import { Message } from './messages.js' */

/** @typedef {{ post: (message: Message) => void, stop: () => void }} WorkerHandle */

/**
 * What differs between browsers and Node.js.
 * @typedef {object} Platform
 * @property {() => URL} defaultAddress
 * @property {(address: string | URL) => Promise<ArrayBuffer | ArrayBufferView>} read
 * @property {(onMessage: (reply?: Reply) => void, onError: (error: { message?: string }) => void)
 *   => WorkerHandle} startWorker
 */

/**
 * Makes a call, and returns or resolves to what `read` makes of the reply's text.
 * @typedef {(call: Call, read: Reader, options?: CallOptions) => any} Run
 */

const { clientMethods, closedLevel, failure, requestMethods, stringify } = internals;

const closedModule = () => failure('closed', 0, 'this module has been closed; load it again');

/**
 * Returns what `read` makes of a successful reply, and throws the error of any other.
 * @type {(reply: Reply, read: Reader) => any}
 */
function resultOf(reply, read) {
  const { status, text } = reply;
  if (status === 200) return read(text, () => parseReply(reply));
  throw status
    ? new ArcdError(JSON.parse(text))
    : failure('unreachable', 0, `arcd.wasm gave no reply: ${text}`);
}

/**
 * Returns a file as text or as bytes.
 * @type {(file: LevelFile | undefined) => Call['body']}
 */
function bodyOf(file) {
  if (file === undefined || typeof file === 'string') return file;
  if (ArrayBuffer.isView(file)) {
    return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  }
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  throw failure('invalid', 0,
    'a level file must be text, bytes or {files}, or a Blob if the call is not synchronous');
}

/** @type {(run: Run) => Send} */
const sender = (run) => (path, body, read, options) =>
  run({ path, body: bodyOf(body) }, read, options);

/** @type {(run: Run) => Send} */
const asyncSender = (run) => async (path, body, read, options) =>
  sender(run)(path, body instanceof Blob ? await body.arrayBuffer() : body, read, options);

let lastLevelId = 0;

/** A level that is open in a module. Its JSON is kept, so that a new instance can open it again. */
class LevelHandle {
  /** @type {LevelSource | undefined} */
  #source;

  /**
   * @param {unknown} level
   * @param {(id: number) => void} free
   */
  constructor(level, free) {
    this.#source = { id: ++lastLevelId, json: stringify(level ?? {}) };
    this.close = () => {
      if (this.#source) free(this.#source.id);
      this.#source = undefined;
    };
  }

  /** @type {(path?: string, request?: unknown) => Call} */
  call(path, request) {
    if (!this.#source) throw closedLevel();
    return { path, body: stringify(request ?? {}), level: this.#source };
  }

  /** @param {Run} run */
  syncMethods(run) {
    return requestMethods((path, request, ...rest) => run(this.call(path, request), ...rest));
  }

  /** @param {Run} run */
  asyncMethods(run) {
    return requestMethods(async (path, request, ...rest) => run(this.call(path, request), ...rest));
  }
}

/** @type {(module: WebAssembly.Module) => Omit<Api.LocalClient, 'url'>} */
function localClient(module) {
  let instance = /** @type {Instance | undefined} */ (new Instance(module));

  /** @type {Run} */
  function run(call, read, options) {
    options?.signal?.throwIfAborted();
    if (!instance) throw closedModule();
    return resultOf(instance.answer(call), read);
  }

  /** @type {(level: unknown, options?: CallOptions) => Api.LocalLevel} */
  function open(level, options) {
    const handle = new LevelHandle(level, (id) => instance?.closeLevel(id));
    run(handle.call(), String, options);
    const sync = /** @type {any} */ (handle.syncMethods(run));
    return { ...handle.asyncMethods(run), sync, close: handle.close };
  }

  return {
    ...clientMethods(asyncSender(run)),
    open: async (level, options) => open(level, options),
    sync: /** @type {any} */ ({ ...clientMethods(sender(run)), open }),
    close: () => void (instance = undefined),
  };
}

/** @type {(module: WebAssembly.Module, platform: Platform) => Omit<Api.ModuleClient, 'url'>} */
function workerClient(module, platform) {
  // As in the service, a search or an import does not make the quick calls wait.
  const queues = [new WorkerQueue(module, platform), new WorkerQueue(module, platform)];
  const [quick, heavy] = queues;
  let isClosed = false;

  /** @type {(...args: Parameters<Run>) => Promise<any>} */
  const run = async (call, read, options) => {
    if (isClosed) throw closedModule();
    const queue = /^\/(reach|level)/.test(call.path ?? '') ? heavy : quick;
    const reply = await queue.answer(call, options?.signal);
    if (isClosed) throw closedModule();
    return resultOf(reply, read);
  };

  return {
    ...clientMethods(asyncSender(run)),
    async open(level, options) {
      const handle = new LevelHandle(level, (id) => queues.forEach((each) => each.closeLevel(id)));
      try {
        await run(handle.call(), String, options);
      } catch (error) {
        handle.close();
        throw error;
      }
      return { ...handle.asyncMethods(run), close: handle.close };
    },
    close() {
      isClosed = true;
      for (const queue of queues) queue.close();
    },
  };
}

/** @type {(platform: Platform) => typeof Api.loadArcd} */
export const loadOn = (platform) => async (/** @type {Api.ModuleSettings} */ settings = {}) => {
  const { worker = false, wasm = platform.defaultAddress() } = settings;
  const isAddress = typeof wasm === 'string' || wasm instanceof URL;
  const url = isAddress ? String(wasm) : '';
  try {
    const bytes = isAddress ? await platform.read(wasm) : wasm;
    const module = await WebAssembly.compile(/** @type {BufferSource} */ (bytes));
    const client = worker ? workerClient(module, platform) : localClient(module);
    // A worker that cannot start should fail here, and not in the first call.
    await client.health();
    return /** @type {Api.LocalClient} */ ({ url, ...client });
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : cause;
    throw failure('unreachable', 0, `could not load ${url || 'arcd.wasm'}: ${reason}`, { cause });
  }
};
