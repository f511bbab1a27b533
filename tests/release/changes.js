// The intended differences between the released version's replies and the current ones.
// CHANGELOG.md describes each to users. Nothing else in a reply may differ.
//
// Each entry covers one route. Its `applies` function gets the `request`, the replies `before` and
// `after`, the dotted paths that `changed`, and the servers `released` and `current`. It must check
// both what differs and that the new value is right, for example by sending the released version an
// equivalent request.
import { distanceTo, reach } from '../support/links.js';
import { differences } from './differences.js';

const isSame = (a, b) => !differences(a, b).length && !differences(b, a).length;

/** Returns the server's reply as JSON, whatever format the request asks for. */
const jsonOf = async (server, route, request) =>
  (await server.post(route, { ...request, format: undefined })).body;

const isAbsent = (value) => [undefined, null, ''].includes(value);

/** Returns a reply's launch velocity, positive upward whichever way its y grows. */
const launchOf = (body) => -Math.sign(body.gravity) * body.initial_velocity;

/**
 * Returns a refusal's first cause, without the bounce counts that were tried or why they failed.
 */
const refusalCause = ({ code, field, detail }) =>
  ({ code, field, detail: detail?.replace(/(\. That alone| with (0 to )?\d+ bounce).*/, '') });

/** Whether the current refusal has the same cause as `old`, and its `nearest`, if any, works. */
async function refusesForSameCause(old, { request, after, current }) {
  const { code, field, nearest } = after.body;
  return !!code && isSame(refusalCause(old), refusalCause(after.body)) && (nearest === undefined
    || !(await jsonOf(current, '/bounce', { ...request, [field]: nearest })).code);
}

/**
 * Whether /bounce gives what the release gives on the level's floors. Where the release launched
 * downward or found nothing, it may instead give what the release gives for another bounce count.
 */
async function followsFloors(pair) {
  const { after, released, current } = pair;
  const request = { ...pair.request, ground: 'level' };
  const old = await jsonOf(released, '/bounce', request);
  if (after.body.code) return refusesForSameCause(old, pair);

  const { body, text } = await current.post('/bounce', request);
  const now = await jsonOf(current, '/bounce', request);
  if (!isSame(after.body, body ?? text)) return false;
  // The search for a launch may differ from the release's by a rounding error.
  const hasSameLaunch = (reply) => Math.abs(launchOf(reply) - launchOf(now)) < 1e-6
    && reply.bounce_count === now.bounce_count && isSame(reply.warnings, now.warnings);
  const isUpwardNow = (reply) => launchOf(reply) < 0 && launchOf(now) >= 0;
  if (!isAbsent(request.bounce_count) || !(old.code === 'infeasible' || isUpwardNow(old))) {
    return hasSameLaunch(old);
  }
  const withSameCount = await jsonOf(released, '/bounce',
    { ...request, bounce_count: now.bounce_count });
  return hasSameLaunch(withSameCount) || isUpwardNow(withSameCount);
}

/**
 * Returns the velocities that a server's generated controller gives in a run-up and a jump's rise.
 */
async function controllerRise(server, { character, fps, y_axis: axis }, heldFrames) {
  const request = { character, fps, y_axis: axis ?? 'up', language: 'javascript' };
  const [{ text }] = (await server.post('/controller', request)).body.files;
  const hero = new (await import(`data:text/javascript,${encodeURIComponent(text)}`)).Controller();
  const steps = [];
  for (let frame = -9; frame < 999; frame++) {
    const jump = frame >= 0 && frame < heldFrames;
    steps.push(hero.step(1 / 60, { stick: 1, jump, onFloor: frame <= 0 }));
    if (frame > 0 && steps.at(-1).vy * steps[9].vy <= 0) break;
  }
  // The last frame is falling, so it is dropped. The one before it holds the apex, where the
  // release's run speed dips, so only its vy is compared.
  return steps.slice(0, -1).flatMap(({ vx, vy }, i) => (i < steps.length - 2 ? [vx, vy] : vy));
}

/** Whether the generated code has changed, but keeps the same constants and the same rise. */
async function isRewritten({ request, before, after, changed, released, current }) {
  const textsOf = ({ body }) => body.files?.map(({ text }) => text) ?? [body];
  const warningsOf = ({ body }) =>
    body.warnings?.filter(({ code }) => code !== 'climb_speed_unused');
  if (!changed.every((path) => /^body(\.files\.\d\.text|\.warnings)?$/.test(path))
    || before.body.code || !isSame(warningsOf(before), after.body.warnings)) return false;
  const constants = textsOf(before)[0].match(/\d+\.\d+(e-?\d+)?/g) ?? [];
  const isKept = (number) => number === '0.0' || textsOf(after)[0].includes(number);
  if (!constants.every(isKept)) return false;
  for (const heldFrames of [3, 999]) {
    const [old, now] = await Promise.all([released, current].map((server) =>
      controllerRise(server, request, heldFrames)));
    const isNear = (value, i) => Math.abs(value - now[i]) <= 1e-9 * Math.max(...old.map(Math.abs));
    if (old.length !== now.length || !old.every(isNear)) return false;
  }
  return true;
}

/** Splits a reply into the `hazard` of each flight, and all its other members. */
function splitHazards(body) {
  const hits = [];
  const rest = JSON.parse(JSON.stringify(body, (key, value) => {
    if (value?.outcome) hits.push(value.hazard ?? { t: Infinity });
    return key === 'hazard' ? undefined : value;
  }));
  return { hits, rest };
}

/**
 * Whether only `hazard` differs. Each flight must be hurt no earlier than it touches a hazard in
 * the release, and no later than it touches one of the rectangles when those are a little smaller.
 */
async function needsOverlap(route, { request, released, current }) {
  if (!request.level?.hazards?.length) return false;
  const hazards = request.level.hazards.filter(({ points }) => !points).map((box) =>
    ({ x: box.x + 1e-6, y: box.y + 1e-6, width: box.width - 2e-6, height: box.height - 2e-6 }));
  const smaller = { ...request, level: { ...request.level, hazards } };
  const [touches, now, overlaps] = (await Promise.all([
    jsonOf(released, route, request), jsonOf(current, route, request),
    jsonOf(released, route, smaller),
  ])).map(splitHazards);
  const isInBounds = ({ t, x, y }, i) => {
    const old = touches.hits[i];
    if (Math.abs(t - old.t) < 1e-9) return Math.hypot(x - old.x, y - old.y) < 1e-6;
    return t >= old.t && t <= overlaps.hits[i].t + 1e-9;
  };
  return isSame(touches.rest, now.rest) && JSON.stringify(touches.hits) !== JSON.stringify(now.hits)
    && now.hits.every(isInBounds);
}

/** Returns a corrupted request as arcd reads it: in lower case, and without empty values. */
function asWritten(value) {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(asWritten);
  return Object.fromEntries(Object.entries(value).filter(([, member]) => !isAbsent(member))
    .map(([key, member]) => [key.toLowerCase(), asWritten(member)]));
}

/** Whether a floor of the release still exists. It may have grown, or have joined another. */
function hasFloor(surfaces, { points }) {
  const middle = [0, 1].map((axis) => (points[0][axis] + points[1][axis]) / 2);
  return surfaces.some((surface) => surface.kind === 'floor' && distanceTo(surface, middle) < 1e-3);
}

/**
 * Whether /reach gives the same refusal as the release, or else the same start, goals and floors
 * with verdicts that are proved. Its links and routes may be others, and must replay.
 */
async function provesByPlaying({ request, before, after, released, current }) {
  const [old, now] = await Promise.all([released, current].map((server) =>
    jsonOf(server, '/reach', request)));
  if (before.type !== after.type || before.status !== after.status) return false;
  if (old.code || now.code) return old.code === now.code && old.field === now.field;
  await reach(current, { ...asWritten(request), format: undefined });
  const placeOf = ({ name, x, y, width, height, exit }) => ({ name, x, y, width, height, exit });
  return isSame(old.goals.map(placeOf), now.goals.map(placeOf))
    && Math.hypot(old.start.x - now.start.x, old.start.y - now.start.y) < 1e-6
    && Object.keys(old).every((key) => key in now)
    && old.surfaces.every((floor) => floor.kind === 'ladder' || hasFloor(now.surfaces, floor));
}

export const changes = [...['/jump', '/bounce', '/throw', '/aim'].map((route) => ({
  name: 'touching a hazard is not enough to be hurt',
  route,
  applies: (pair) => needsOverlap(route, pair),
})), {
  name: 'the generated code is rewritten',
  route: '/controller',
  applies: isRewritten,
}, {
  name: 'the guess also takes the layer that has most of the floors',
  route: '/level',
  async applies({ request: { query, file }, before, after, released }) {
    const usedIn = ({ body }) => body.layers?.filter(({ used }) => used).map(({ name }) => name);
    if (/\bsolid=/.test(query) || !/most of the floors/.test(after.body.warnings?.[0]?.detail)
      || !usedIn(before).every((name) => usedIn(after).includes(name))) return false;
    // Told to take the same layers, the release gives the same shapes.
    const options = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(query)),
      ...after.body.options });
    const { body } = await released.post(`/level?${options}`, file);
    return ['solids', 'hazards', 'ladders', 'markers'].every((list) =>
      isSame(body[list], after.body[list]));
  },
}, {
  name: 'the level is proved by playing it',
  route: '/reach',
  applies: provesByPlaying,
}, {
  name: 'in a level, a throw follows the floors, and prefers an upward launch',
  route: '/bounce',
  applies: (pair) => pair.request.level && pair.request.ground !== 'flat'
    && pair.request.profile !== 'classic' && followsFloors(pair),
}, {
  name: 'the classic profile is refused where it would bounce or roll on air',
  route: '/bounce',
  async applies(pair) {
    const { request, after, released } = pair;
    if (request.profile !== 'classic' || !request.level || !isAbsent(request.ground)) return false;
    const old = await jsonOf(released, '/bounce', request);
    if (old.code) return refusesForSameCause(old, pair);
    const onAir = old.warnings.find(({ code }) => code === 'bounces_on_air');
    const cause = onAir?.detail.split(';')[0] ?? (old.miss.time > 0 && 'the roll at the end');
    return after.body.field === 'profile' && !!cause && after.body.detail.startsWith(cause);
  },
}, {
  name: 'an event keeps a level or downward velocity for its hold_time',
  route: '/jump',
  async applies({ request, current, released }) {
    const up = request.y_axis === 'down' ? -1 : 1;
    const isNewHold = (event) => event?.hold_time > 0 && up * event.velocity <= 0;
    if (!Array.isArray(request.events) || !request.events.some(isNewHold)) return false;
    // Without those holds, which the release ignored, nothing differs.
    const events = request.events.map((event) =>
      (isNewHold(event) ? { ...event, hold_time: undefined } : event));
    return isSame(...await Promise.all([released, current].map((server) =>
      jsonOf(server, '/jump', { ...request, events }))));
  },
}, {
  name: 'a release without a time leaves the button down',
  route: '/jump',
  async applies({ request, before, current, released }) {
    if (before.body.field !== 'release.time' || before.body.code !== 'missing') return false;
    const now = await jsonOf(current, '/jump', request);
    const held = await jsonOf(released, '/jump', { ...request, release: undefined });
    const warnings = now.warnings?.filter(({ code }) => code !== 'release_unused');
    return isSame(held, { ...now, ...warnings && { warnings } });
  },
}, {
  name: 'the message for a bad format also offers code',
  route: '/bounce',
  applies: ({ before, after, changed }) => String(changed) === 'body.detail'
    && after.body.detail === before.body.detail.replace(/(?<=one of json, csv, svg)$/, ', code'),
}, ...['/bounce', '/throw', '/aim'].map((route) => ({
  name: 'the message for a bad point also offers three numbers',
  route,
  applies: ({ before, after, changed }) => String(changed) === 'body.detail'
    && after.body.detail === before.body.detail.replace('the pair [x, y]', '[x, y] or [x, y, z]'),
}))];
