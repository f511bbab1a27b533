// A raw HTTP client for what fetch cannot do: stall, send slowly, pipeline requests or send
// malformed ones. It also has helpers that watch the server's metrics and memory.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export const MiB = 1 << 20;

/**
 * Whether arcd is a sanitizer build. Such a build reserves terabytes of address space and delays
 * the reuse of freed memory, so tests cannot check its memory use.
 */
export const isSanitized = process.env.SANITIZED === '1';

/**
 * Polls `probe` until it returns a truthy value, and resolves to that value. Rejects after two
 * minutes, with `what` in the message.
 */
export async function until(what, probe) {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(20)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`waited two minutes for ${what}`);
}

/** Returns a request's start line and headers. `line` is a method and path, such as "GET /jump". */
export const head = (line, ...headers) =>
  [`${line} HTTP/1.1`, 'Host: arcd', ...headers, '', ''].join('\r\n');

/** Returns the text of a complete POST request. `body` must have one byte per character. */
export const post = (path, body, ...headers) =>
  head(`POST ${path}`, `Content-Length: ${body.length}`, ...headers) + body;

/** Returns `text` as one chunk of a chunked body. An empty text gives the last chunk. */
export const chunk = (text) => `${text.length.toString(16)}\r\n${text}\r\n`;

/**
 * Returns `request` as JSON of exactly `length` bytes. The padding comes before the closing brace,
 * so the JSON is valid only if the server reads every byte.
 */
export const padded = (request, length) =>
  `${JSON.stringify(request).slice(0, -1).padEnd(length - 1)}}`;

/**
 * Parses the chunked body at offset `start`. Returns [body, offset of its end], or undefined if the
 * last chunk has not arrived.
 */
function parseChunkedBody(text, start) {
  const pieces = [];
  for (let offset = start; ;) {
    const dataStart = text.indexOf('\r\n', offset) + 2;
    const length = parseInt(text.slice(offset, dataStart), 16);
    offset = dataStart + length + 2;
    if (dataStart === 1 || !(offset <= text.length)) return undefined;
    if (length === 0) return [pieces.join(''), offset];
    pieces.push(text.slice(dataStart, dataStart + length));
  }
}

/**
 * Parses the reply at the start of `text`. Returns [reply, offset of its end], or undefined if it
 * is incomplete. `isClosed` says that no more will arrive, and `isHead` that the request was HEAD.
 */
function parseReply(text, isClosed, isHead) {
  const start = text.indexOf('\r\n\r\n') + 4;
  if (start === 3) return undefined;
  const [first, ...lines] = text.slice(0, start - 4).split('\r\n');
  const status = Number(/^HTTP\/1\.[01] (\d{3}) /.exec(first)[1]);
  const headers = new Headers(lines.map((line) => /^(.*?): (.*)/.exec(line).slice(1)));

  let length = Number(headers.get('content-length') ?? (isClosed ? text.length - start : Infinity));
  if (isHead || status === 100 || status === 204) length = 0;
  const isChunked = !isHead && headers.has('transfer-encoding');
  const [content, end] = isChunked
    ? parseChunkedBody(text, start) ?? []
    : [text.slice(start, start + length), start + length];
  if (!(end <= text.length)) return undefined;
  const isJson = content && headers.get('content-type')?.includes('json');
  return [{ status, headers, text: content, body: isJson ? JSON.parse(content) : undefined }, end];
}

/**
 * Connects to the service, sends the text `first` if it is given, and resolves to a client. The
 * client reads nothing until `reply`, `rest` or `metrics` is called.
 */
export async function connect(service, first) {
  const socket = net.connect(service.port, '127.0.0.1').pause().setNoDelay().setEncoding('latin1');
  await once(socket, 'connect');
  let received = '';
  socket.on('data', (text) => (received += text));
  // Errors are ignored here, because a reset shows up as a failed write or a missing reply.
  socket.on('error', () => {});

  const client = {
    socket,
    /** Sends `text`, and resolves once the kernel has accepted all of it. */
    write: (text) => new Promise((resolve, reject) => {
      socket.write(text, 'latin1', (error) => (error ? reject(error) : resolve()));
    }),
    /**
     * Resolves to the next reply, in the form that `service.send` gives. Rejects if the connection
     * closes before the reply is complete.
     */
    async reply({ isHead = false } = {}) {
      socket.resume();
      const [reply, end] = await until('a reply', () => {
        const found = parseReply(received, socket.destroyed, isHead);
        if (found || !socket.destroyed) return found;
        throw new Error(`closed after ${received.length} bytes, without a whole reply`);
      });
      received = received.slice(end);
      return reply;
    },
    /** Waits until the server closes the connection, and resolves to all unread text. */
    async rest() {
      socket.resume();
      await until('the connection to close', () => socket.destroyed);
      return received;
    },
    /** Requests /metrics, and resolves to a Map from each series, with its labels, to its value. */
    async metrics() {
      await client.write(head('GET /metrics'));
      const lines = (await client.reply()).text.split('\n');
      const samples = lines.filter((line) => line && !line.startsWith('#'));
      return new Map(samples.map((line) => [line.split(' ')[0], Number(line.split(' ')[1])]));
    },
    close: () => socket.destroy(),
  };
  if (first) await client.write(first);
  return client;
}

/** Sends all of `text` on a new connection before it reads, and resolves to the first reply. */
export async function exchange(service, text) {
  const client = await connect(service, text);
  return client.reply().finally(client.close);
}

/** Reads /metrics on a new connection, and resolves to a Map from each series to its value. */
export async function readMetrics(service) {
  const client = await connect(service);
  return client.metrics().finally(client.close);
}

/** Waits until a metric equals `wanted`, or satisfies it if `wanted` is a function. */
export const untilMetric = (service, name, wanted) => until(`${name} to be ${wanted}`, async () => {
  const value = (await readMetrics(service)).get(name);
  return typeof wanted === 'function' ? wanted(value) : value === wanted;
});

/** Waits until `count` requests are in flight, not counting the request for the metrics. */
export const untilInFlight = (service, count) =>
  untilMetric(service, 'arcd_requests_in_flight', count + 1);

/** Returns the server's resident memory in MiB: VmRSS is the current value, and VmHWM the peak. */
export function memory(service, name = 'VmRSS') {
  const status = readFileSync(`/proc/${service.child.pid}/status`, 'utf8');
  return Number(new RegExp(`${name}:\\s*(\\d+) kB`).exec(status)[1]) / 1024;
}
