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

/** @type {typeof Api.createClient} */
export const createClient = (baseUrl = 'http://127.0.0.1:8080', settings = {}) => {
  const url = String(baseUrl).replace(/\/+$/, '');

  /**
   * Sends a request and returns the text of a successful reply. A string body is sent as
   * text/plain, so that a browser needs no CORS preflight.
   * @param {string} path
   * @param {Api.LevelFile | undefined} body
   * @param {Api.CallOptions} [options]
   */
  async function send(path, body, { signal } = {}) {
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
    if (response.ok) return text;

    const problem = parseOrUndefined(text);
    if (isProblem(problem)) throw new ArcdError(problem);
    throw failure('bad_reply', response.status, `${url}${path} answered ${response.status}`);
  }

  /**
   * Does what `send` does, and parses the reply as JSON.
   * @param {Parameters<typeof send>} call
   */
  async function json(...call) {
    const reply = parseOrUndefined(await send(...call));
    if (reply === undefined) throw failure('bad_reply', 200, `${url}${call[0]} did not send JSON`);
    return reply;
  }

  /**
   * @param {Api.LevelFile | Api.LevelFiles | { grid: Api.Grid }} file
   * @param {Api.LevelOptions} [options]
   */
  function level(file, options = {}) {
    const query = new URLSearchParams();
    const names = /** @type {const} */ (['solid', 'one_way', 'hazard', 'ladder', 'markers']);
    for (const name of /** @type {const} */ (['level', 'join', 'hatches', 'tile_size', ...names])) {
      const value = options[name];
      // arcd reads an empty value as an absent one, so an empty array is sent as a lone comma.
      if (value !== undefined) query.set(name, String(value) || (Array.isArray(value) ? ',' : ''));
    }
    if (options.legend) query.set('legend', stringify(options.legend));
    const isJson = typeof file === 'object' && ('files' in file || 'grid' in file);
    return json(`/level?${query}`, isJson ? stringify(file) : file, options);
  }

  return {
    url,
    jump: (request, options) => json('/jump', stringify(request), options),
    bounce: (request, options) => json('/bounce', stringify(request), options),
    throw: (request, options) => json('/throw', stringify(request), options),
    aim: (request, options) => json('/aim', stringify(request), options),
    controller: (request, options) => json('/controller', stringify(request), options),
    play: (request, options) => json('/play', stringify(request), options),
    reach: (request, options) => json('/reach', stringify(request), options),
    reachSvg: (request, options) => send('/reach?format=svg', stringify(request), options),
    async batch(solver, requests, options) {
      /** @type {any[]} */
      const replies = await json(`/${solver}`, stringify(requests), options);
      return replies.map((reply) => (isProblem(reply) ? new ArcdError(reply) : reply));
    },
    csv: (solver, request, options) => send(`/${solver}?format=csv`, stringify(request), options),
    svg: (solver, request, options) => send(`/${solver}?format=svg`, stringify(request), options),
    level,
    engines: async (options) => (await json('/engines', undefined, options)).engines,
    health: (options) => json('/healthz', undefined, options),
    metrics: (options) => send('/metrics', undefined, options),
    openapi: (options) => json('/openapi.json', undefined, options),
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
  const { x, y, vx, vy, ax, ay } = segments[low];
  const dt = t - segments[low].t;
  return {
    t,
    x: x + (vx + ax * dt / 2) * dt,
    y: y + (vy + ay * dt / 2) * dt,
    vx: vx + ax * dt,
    vy: vy + ay * dt,
  };
};
