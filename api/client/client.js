// The JavaScript client for arcd. client.d.ts declares and documents each export.

/** @import * as Api from './client.js' */

/** @type {typeof Api.ArcdError} */
export const ArcdError = class ArcdError extends Error {
  /**
   * @param {Api.Problem} problem
   * @param {ErrorOptions} [options]
   */
  constructor(problem, options) {
    super(problem.detail, options);
    this.name = 'ArcdError';
    this.code = problem.code;
    this.status = problem.status;
    this.field = problem.field;
    this.nearest = problem.nearest;
    this.problem = problem;
  }
};

/**
 * Makes an error for a failure in which arcd sent no problem object, such as a network error.
 * @param {Api.ErrorCode} code
 * @param {number} status
 * @param {string} detail
 * @param {ErrorOptions} [options]
 */
function failure(code, status, detail, options) {
  return new ArcdError({ type: 'about:blank', title: code, code, status, detail }, options);
}

/**
 * Returns whether a parsed reply is one of arcd's problem objects.
 * @param {any} value
 * @returns {value is Api.Problem}
 */
const isProblem = (value) => typeof value?.code === 'string' && typeof value.detail === 'string';

/**
 * Serialises a request. NaN and the infinities become strings so that arcd refuses them; JSON would
 * write null, which arcd reads as an absent field.
 * @param {unknown} request
 */
function stringify(request) {
  // A replacer makes JSON.stringify several times slower, so it is used only where it can matter.
  const text = JSON.stringify(request);
  if (!text?.includes('null')) return text;
  return JSON.stringify(request, (_, value) =>
    typeof value === 'number' && !Number.isFinite(value) ? String(value) : value);
}

/** @param {string} text */
function parseOrUndefined(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @type {Api.Reader} */
const asText = (text) => text;

/** @type {Api.Reader} */
const asJson = (text, parse = JSON.parse) => parse(text);

/** @type {Api.Reader} */
const asBatch = (text) => asJson(text)
  .map((/** @type {unknown} */ reply) => (isProblem(reply) ? new ArcdError(reply) : reply));

/**
 * Returns the methods that post a JSON request.
 * @type {Api.Internals['requestMethods']}
 */
const requestMethods = (post) => ({
  jump: (request, options) => post('/jump', request, asJson, options),
  bounce: (request, options) => post('/bounce', request, asJson, options),
  scatter: (request, options) => post('/bounce', request, asJson, options),
  throw: (request, options) => post('/throw', request, asJson, options),
  aim: (request, options) => post('/aim', request, asJson, options),
  play: (request, options) => post('/play', request, asJson, options),
  reach: (request, options) => post('/reach', request, asJson, options),
  reachSvg: (request, options) => post('/reach?format=svg', request, asText, options),
  batch: (solver, requests, options) => post(`/${solver}`, requests, asBatch, options),
  csv: (solver, request, options) => post(`/${solver}?format=csv`, request, asText, options),
  svg: (solver, request, options) => post(`/${solver}?format=svg`, request, asText, options),
});

/** @param {Api.LevelOptions} options */
function levelQuery(options) {
  const query = new URLSearchParams();
  const names = /** @type {const} */ (['solid', 'one_way', 'hazard', 'ladder', 'markers']);
  for (const name of /** @type {const} */ (['level', 'join', 'hatches', 'tile_size', ...names])) {
    const value = options[name];
    // arcd reads an empty value as an absent one, so an empty array is sent as a lone comma.
    if (value !== undefined) query.set(name, String(value) || (Array.isArray(value) ? ',' : ''));
  }
  if (options.legend) query.set('legend', stringify(options.legend));
  return query;
}

/**
 * Returns the methods that every client has, apart from `open`.
 * @type {Api.Internals['clientMethods']}
 */
const clientMethods = (send) => ({
  ...requestMethods((path, request, ...rest) => send(path, stringify(request), ...rest)),
  controller: (request, options) => send('/controller', stringify(request), asJson, options),
  bounceCode: (request, options) =>
    send('/bounce?format=code', stringify(request), asText, options),
  level(file, options = {}) {
    const isJson = typeof file === 'object' && ('files' in file || 'grid' in file);
    const body = isJson ? stringify(file) : file;
    return send(`/level?${levelQuery(options)}`, body, asJson, options);
  },
  engines: (options) => send('/engines', undefined, (text) => asJson(text).engines, options),
  health: (options) => send('/healthz', undefined, asJson, options),
  metrics: (options) => send('/metrics', undefined, asText, options),
  openapi: (options) => send('/openapi.json', undefined, asJson, options),
});

const closedLevel = () => failure('closed', 0, 'this level has been closed; open it again');

/** @type {Api.Internals} */
export const internals = { clientMethods, requestMethods, stringify, failure, closedLevel };

/** The members of a /level reply that describe the import. No route reads them. */
const IMPORT_MEMBERS = ['source', 'name', 'levels', 'tile_size', 'layers', 'options', 'warnings'];
/** The members that only /play, /reach and pictures read. */
const GAME_MEMBERS = ['ladders', 'markers', 'rooms'];

/**
 * Serialises a level without the named members. Anything but an object is left for arcd to refuse.
 * @type {(level: unknown, names: string[]) => string}
 */
const stringifyWithout = (level, names) => stringify(isRecord(level)
  ? Object.fromEntries(Object.entries(level).filter(([name]) => !names.includes(name)))
  : level);

/** @type {(value: unknown) => value is Record<string, any>} */
const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * Serialises a request or a batch, with a level that is already serialised. That level takes the
 * place of any other. A request of the wrong type is left for arcd to refuse.
 * @type {(request: unknown, level: string) => string}
 */
function stringifyWithLevel(request, level) {
  /** @type {(object: unknown) => string} */
  const withLevel = (object) => (isRecord(object)
    ? addMember(stringifyWithout(object, ['level']), 'level', level)
    : stringify(object));
  const fields = Array.isArray(request) ? { items: request } : request ?? {};
  if (!isRecord(fields) || !Array.isArray(fields.items)) return withLevel(fields);

  const { items, defaults, ...others } = fields;
  const ownItems = items.map((item) => (isRecord(item) ? { ...item, level: undefined } : item));
  const batch = stringify({ ...others, items: ownItems });
  return addMember(batch, 'defaults', withLevel(defaults ?? {}));
}

/**
 * Appends a member to the JSON of an object. `value` is JSON too.
 * @type {(object: string, name: string, value: string) => string}
 */
const addMember = (object, name, value) =>
  `${object.slice(0, -1)}${object === '{}' ? '' : ','}"${name}":${value}}`;

/**
 * Opens a level for a service, which keeps nothing between requests. The level is serialised once,
 * and each call sends the members that its route reads.
 * @type {(send: Api.Send, level: unknown, options?: Api.CallOptions) => Promise<Api.OpenLevel>}
 */
async function openOverHttp(send, level, options) {
  let texts = /** @type {{ game: string, flight: string } | undefined} */ ({
    game: stringifyWithout(level ?? {}, IMPORT_MEMBERS),
    flight: stringifyWithout(level ?? {}, [...IMPORT_MEMBERS, ...GAME_MEMBERS]),
  });
  // A jump with no fields is always refused, but only after its level has been checked.
  const [refusal] = await send('/jump', `[{"level":${texts?.game}}]`, asBatch, options);
  if (refusal.code !== 'missing' || refusal.field?.startsWith('level')) throw refusal;

  return {
    ...requestMethods(async (path, request, read, callOptions) => {
      if (!texts) throw closedLevel();
      const text = /^\/(play|reach)|svg$/.test(path) ? texts.game : texts.flight;
      return send(path, stringifyWithLevel(request, text), read, callOptions);
    }),
    close: () => void (texts = undefined),
  };
}

/** @type {typeof Api.createClient} */
export const createClient = (baseUrl = 'http://127.0.0.1:8080', settings = {}) => {
  const url = String(baseUrl).replace(/\/+$/, '');

  /**
   * A string body is sent as text/plain, so that a browser needs no CORS preflight.
   * @type {(...call: Parameters<Api.Send>) => Promise<any>}
   */
  const send = async (path, body, read, { signal } = {}) => {
    const method = body === undefined ? 'GET' : 'POST';
    const init = /** @type {RequestInit} */ ({ method, body, signal, headers: settings.headers });
    let response, text;
    try {
      response = await (settings.fetch ?? fetch)(url + path, init);
      text = await response.text();
    } catch (cause) {
      if (signal?.aborted) throw signal.reason;
      throw failure('unreachable', 0, `no reply from ${url}; is arcd running there?`, { cause });
    }
    if (!response.ok) {
      const problem = parseOrUndefined(text);
      if (isProblem(problem)) throw new ArcdError(problem);
      throw failure('bad_reply', response.status, `${url}${path} answered ${response.status}`);
    }
    try {
      return read(text);
    } catch (cause) {
      throw failure('bad_reply', 200, `${url}${path} did not send JSON`, { cause });
    }
  };

  return {
    url,
    ...clientMethods(send),
    open: (level, options) => openOverHttp(send, level, options),
  };
};

/** @type {typeof Api.latest} */
export const latest = (task, { patience = 0 } = {}) => {
  let calls = 0;
  /** @type {AbortController | undefined} */
  let running;
  /** @type {Promise<unknown> | undefined} */
  let grace;

  return async (...args) => {
    const call = ++calls;
    if (grace) await grace;
    if (call !== calls) return undefined;

    running?.abort();
    const { signal } = (running = new AbortController());
    const outcome = (async () => task(signal, ...args))();
    if (patience > 0) {
      grace = new Promise((resolve) => {
        const timer = setTimeout(resolve, patience);
        outcome.then(resolve, resolve).then(() => clearTimeout(timer));
      });
    }
    try {
      const value = await outcome;
      return signal.aborted ? undefined : value;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  };
};

/** @type {typeof Api.pointAt} */
export const pointAt = ({ segments, end }, time) => {
  if (Number.isNaN(time)) throw new RangeError('the time is NaN');
  if (time >= end.t || segments.length === 0) return { ...end };

  const t = Math.max(time, segments[0].t);
  let low = 0;
  for (let high = segments.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (segments[middle].t <= t) low = middle;
    else high = middle - 1;
  }
  const { x, y, z, vx, vy, vz = 0, ax, ay, az = 0 } = segments[low];
  const dt = t - segments[low].t;
  return {
    t,
    x: x + (vx + ax * dt / 2) * dt,
    y: y + (vy + ay * dt / 2) * dt,
    vx: vx + ax * dt,
    vy: vy + ay * dt,
    ...z !== undefined && { z: z + (vz + az * dt / 2) * dt, vz: vz + az * dt },
  };
};
