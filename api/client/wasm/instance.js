// Calls the functions that arcd.wasm exports. src/wasm/exports.h documents them.

/**
 * An open level. `json` is needed only by an instance that has not yet seen this `id`.
 * @typedef {{ id: number, json?: string }} LevelSource
 */

/**
 * A request. With no `body` it is a GET, and with no `path` it only opens its level. With
 * `isWhole`, the reply's frames stay in its text.
 * @typedef {{ path?: string, body?: string | Uint8Array, level?: LevelSource, isWhole?: boolean }}
 *   Call
 */

/**
 * An HTTP status and a body. The status is 0 if the module stopped in the middle of the call. The
 * text then says why, and the instance has forgotten its levels.
 *
 * A JSON reply's last member, `frames`, may have been taken out of the text. It is then a table
 * with six numbers for each frame, which is valid until the instance's next call.
 * @typedef {{ status: number, text: string, frames?: Float64Array }} Reply
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(block: number) => void} free
 * @property {(path: number, body: number, size: number, level: number) => number} arc_wasm_answer
 * @property {(json: number, length: number) => number} arc_wasm_open
 * @property {(reply: number) => void} arc_wasm_split_frames
 * @property {(level: number) => void} arc_wasm_close
 * @property {(reply: number) => void} arc_wasm_free_reply
 */

/** The size of the block that is kept for requests. A longer request gets a block of its own. */
const SCRATCH_SIZE = 64 << 10;

const FRAME_COLUMNS = 6;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Returns a pointer that the module allocated, as an unsigned number. Throws if it is NULL. */
function allocated(/** @type {number} */ pointer) {
  if (!pointer) throw new RangeError('out of memory');
  return pointer >>> 0;
}

/**
 * Parses the JSON of a reply, and puts its frames back in.
 * @param {Reply} reply
 */
export function parseReply({ text, frames: table }) {
  const parsed = JSON.parse(text);
  if (!table) return parsed;
  const frames = [];
  for (let i = 0; i < table.length; i += FRAME_COLUMNS) {
    frames.push({
      t: table[i], x: table[i + 1], y: table[i + 2], vx: table[i + 3], vy: table[i + 4],
      step_vy: table[i + 5],
    });
  }
  parsed.frames = frames;
  return parsed;
}

/** One running copy of the module, with its memory and its open levels. */
class Running {
  /**
   * The address of each open level, by its id.
   * @type {Map<number, number>}
   */
  levels = new Map();
  #bytes = new Uint8Array();
  #words = new Uint32Array();
  #doubles = new Float64Array();
  /** The last reply, which is kept until the next call because it holds the table of frames. */
  #reply = 0;
  /** The block of the last request, if it has its own. It must outlive the reply. */
  #block = 0;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const imports = { wasi_snapshot_preview1: this.#system() };
    this.exports = /** @type {Exports} */ (new WebAssembly.Instance(module, imports).exports);
    this.exports._initialize();
    this.scratch = allocated(this.exports.malloc(SCRATCH_SIZE));
  }

  /** Returns the system calls that the C library imports. There are no files and no variables. */
  #system() {
    const BAD_FILE = 8;
    return {
      fd_close: () => BAD_FILE,
      fd_seek: () => BAD_FILE,
      fd_write: () => BAD_FILE,
      environ_get: () => 0,
      /** @type {(count: number, size: number) => number} */
      environ_sizes_get: (count, size) => {
        this.#refreshViews();
        return this.#words[count >>> 2] = this.#words[size >>> 2] = 0;
      },
      /**
       * expat salts its hash tables with these bytes.
       * @type {(start: number, length: number) => number}
       */
      random_get: (start, length) => {
        this.#refreshViews();
        for (let i = 0; i < length; i++) this.#bytes[(start >>> 0) + i] = Math.random() * 256;
        return 0;
      },
      proc_exit() {
        throw new Error('the C library called exit');
      },
    };
  }

  /** Makes new views if the memory has grown, which leaves the old ones empty. */
  #refreshViews() {
    if (this.#bytes.length) return;
    this.#bytes = new Uint8Array(this.exports.memory.buffer);
    this.#words = new Uint32Array(this.exports.memory.buffer);
    this.#doubles = new Float64Array(this.exports.memory.buffer);
  }

  /**
   * Copies `data` to `start`, where there are `room` bytes, and returns its length in bytes.
   * @type {(data: string | Uint8Array, start: number, room: number) => number}
   */
  #write(data, start, room) {
    if (typeof data === 'string') {
      return encoder.encodeInto(data, this.#bytes.subarray(start, start + room)).written;
    }
    this.#bytes.set(data, start);
    return data.length;
  }

  #freeLastCall() {
    if (this.#reply) this.exports.arc_wasm_free_reply(this.#reply);
    if (this.#block) this.exports.free(this.#block);
    this.#reply = this.#block = 0;
  }

  /** @param {number} id */
  closeLevel(id) {
    this.#freeLastCall();
    this.exports.arc_wasm_close(this.levels.get(id) ?? 0);
    this.levels.delete(id);
  }

  /**
   * Answers one request, in the level at the address `level` if that is not 0. An empty `path`
   * opens the level whose JSON is `body`, and the result then has its address.
   * @type {(path: string, body: Call['body'], level: number, isWhole?: boolean)
   *   => Reply & { level: number }}
   */
  call(path, body, level, isWhole) {
    const { exports } = this;
    this.#freeLastCall();
    // A UTF-16 code unit takes at most three bytes of UTF-8.
    const fits = 3 * (path.length + (body?.length ?? 0)) < SCRATCH_SIZE;
    const data = fits || typeof body !== 'string' ? body ?? '' : encoder.encode(body);
    const size = fits ? SCRATCH_SIZE : 3 * path.length + 1 + data.length;
    const block = fits ? this.scratch : this.#block = allocated(exports.malloc(size));
    this.#refreshViews();
    const start = block + this.#write(path, block, size) + 1;
    this.#bytes[start - 1] = 0;
    const length = this.#write(data, start, block + size - start);

    const reply = this.#reply = allocated(path
      ? exports.arc_wasm_answer(block, body === undefined ? 0 : start, length, level)
      : exports.arc_wasm_open(start, length));
    if (!isWhole) exports.arc_wasm_split_frames(reply);
    this.#refreshViews();
    const [words, at] = [this.#words, reply >>> 2];
    const text = decoder.decode(this.#bytes.subarray(words[at + 1], words[at + 1] + words[at + 2]));
    const [table, rows] = [words[at + 4] >>> 3, words[at + 5]];
    const frames = rows ? this.#doubles.subarray(table, table + FRAME_COLUMNS * rows) : undefined;
    return { status: words[at], text, frames, level: words[at + 3] };
  }
}

/**
 * Answers calls with the module. If the module stops in the middle of one, for example because the
 * stack is full, its memory can no longer be trusted, so the next call starts a new copy.
 */
export class Instance {
  #module;
  /** @type {Running | undefined} */
  #running;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
    this.#running = new Running(module);
  }

  /** @type {(call: Call) => Reply} */
  answer({ path, body, level, isWhole }) {
    let running = this.#running;
    this.#running = undefined;
    try {
      running ??= new Running(this.#module);
      /** @type {Reply & { level: number }} */
      let reply = { status: 200, text: '', level: level ? running.levels.get(level.id) ?? 0 : 0 };
      if (level && !reply.level) {
        reply = running.call('', level.json, 0);
        if (reply.level) running.levels.set(level.id, reply.level);
      }
      if (path && reply.status === 200) reply = running.call(path, body, reply.level, isWhole);
      this.#running = running;
      return reply;
    } catch (error) {
      return { status: 0, text: String(error) };
    }
  }

  /** @param {number} id */
  closeLevel(id) {
    this.#running?.closeLevel(id);
  }
}
