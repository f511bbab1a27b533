// A Node server that the benchmark compares arcd with. It answers /jump and /bounce with the same
// formulas, using the http module and JSON.stringify. It supports only the fields that the
// benchmark sends, and validates none of them.
import { createServer } from 'node:http';

const rounded = (value) => Math.round(value * 1e6) / 1e6;

/** Returns the rise and fall segments of an arc that starts at time `t` and height `y`. */
function arcSegments(t, y, vx, vy, duration, gravity) {
  const rise = vy / gravity;
  const top = y + (vy * rise) / 2;
  return [
    { phase: 'rise', t, x: vx * t, y, vx, vy, duration: rise, ax: 0, ay: -gravity },
    {
      phase: 'fall',
      t: t + rise,
      x: vx * (t + rise),
      y: top,
      vx,
      vy: 0,
      duration: duration - rise,
      ax: 0,
      ay: -gravity,
    },
  ];
}

/**
 * Returns the frames of a flight. `stops` lists the times that must have a frame. After each of
 * them, frames follow every 1 / fps seconds until the next.
 */
function sampleFrames(segments, end, stops, fps) {
  const frames = [];
  let lastY = 0;
  let current = 0;
  const add = (t, x, y, vx, vy) => {
    if (frames.length) frames[frames.length - 1].step_vy = rounded((y - lastY) * fps);
    frames.push({
      t: rounded(t),
      x: rounded(x),
      y: rounded(y),
      vx: rounded(vx),
      vy: rounded(vy),
      step_vy: 0,
    });
    lastY = y;
  };
  for (let stop = 1; stop < stops.length; stop++) {
    const steps = Math.ceil((stops[stop] - stops[stop - 1] - 1e-6) * fps);
    for (let step = 0; step < steps; step++) {
      const t = stops[stop - 1] + step / fps;
      while (current + 1 < segments.length && segments[current + 1].t <= t) current++;
      const { x, y, vx, vy, ay } = segments[current];
      const elapsed = t - segments[current].t;
      add(t, x + vx * elapsed, y + elapsed * (vy + (ay * elapsed) / 2), vx, vy + ay * elapsed);
    }
  }
  add(end.t, end.x, end.y, end.vx, end.vy);
  return frames;
}

/** Adds the members that /jump and /bounce have in common to `reply`, and returns it. */
function completeReply(reply, segments, end, stops, { fps = 60, frames = true }) {
  const { t, x, y } = segments[1];
  const curves = segments.map((from, index) => {
    const to = segments[index + 1] ?? end;
    const half = from.duration / 2;
    const points = [from.x + from.vx * half, from.y + from.vy * half, to.x, to.y];
    return ` Q${points.map(rounded).join(' ')}`;
  });
  const path = `M0 ${rounded(segments[0].y)}${curves.join('')}`;
  Object.assign(reply, { warnings: [], duration: end.t, apex: { t, x, y }, end, segments, path });
  if (frames) reply.frames = sampleFrames(segments, end, [...stops, end.t], fps);
  return reply;
}

/** Returns the reply to a /jump request. */
function jump(request) {
  const { height, apex_time, horizontal_speed } = request;
  const launch = (2 * height) / apex_time;
  const gravity = -launch / apex_time;
  const distance = 2 * apex_time * horizontal_speed;
  return completeReply(
    {
      height,
      apex_time,
      gravity,
      initial_velocity: launch,
      horizontal_speed,
      distance,
      fall_gravity: gravity,
      fall_time: apex_time,
      events: [],
    },
    arcSegments(0, 0, horizontal_speed, launch, 2 * apex_time, -gravity),
    { t: 2 * apex_time, x: distance, y: 0, vx: horizontal_speed, vy: -launch },
    [0, apex_time],
    request,
  );
}

/** Returns the reply to a /bounce request, with the eased profile on flat ground. */
function bounce(request) {
  const { duration, distance, gravity, start_height } = request;
  const count = Math.floor(duration) + 2;
  const lost = [0];
  for (let c = 1; c <= count + 1; c++) lost.push(lost[c - 1] + c / (c + 1));
  // The speed of each rebound, as a fraction of the speed of the first impact.
  const fractions = lost.slice(1, -1).map((part) => 1 - part / lost[count + 1]);
  const k = 1 + 2 * fractions.reduce((sum, fraction) => sum + fraction);
  const fallSquared = (2 * start_height) / gravity;
  const discriminant = duration ** 2 - k * k * fallSquared;
  const launch = (gravity * discriminant) / (duration + k * Math.sqrt(discriminant + fallSquared));

  const vx = distance / duration;
  const first = Math.sqrt(launch ** 2 + 2 * gravity * start_height);
  let t = (launch + first) / gravity;
  let speed = first;
  const segments = arcSegments(0, start_height, vx, launch, t, gravity);
  const bounces = fractions.map((fraction) => {
    const next = fraction * first;
    const rebound = {
      t,
      x: vx * t,
      y: 0,
      impact_speed: speed,
      rebound_speed: next,
      velocity_loss: speed - next,
      peak_height: (next * next) / (2 * gravity),
    };
    segments.push(...arcSegments(t, 0, vx, next, (2 * next) / gravity, gravity));
    t += (2 * next) / gravity;
    speed = next;
    return rebound;
  });
  return completeReply(
    {
      initial_velocity: launch,
      gravity: -gravity,
      horizontal_speed: vx,
      distance,
      profile: 'eased',
      bounce_count: count,
      bounces,
    },
    segments,
    { t: duration, x: distance, y: 0, vx, vy: -speed },
    [0],
    request,
  );
}

const server = createServer((request, response) => {
  const chunks = [];
  request
    .on('data', (chunk) => chunks.push(chunk))
    .on('end', () => {
      const solve = request.url === '/jump' ? jump : bounce;
      const body = JSON.parse(Buffer.concat(chunks));
      const text = JSON.stringify(Array.isArray(body) ? body.map(solve) : solve(body));
      response
        .writeHead(200, {
          'Access-Control-Allow-Origin': '*',
          'Content-Type': 'application/json',
          'Content-Length': text.length,
        })
        .end(text, 'latin1');
    });
});
server.listen(0, '127.0.0.1', () =>
  console.error(`listening on http://127.0.0.1:${server.address().port}`),
);
process.on('SIGTERM', () => process.exit(0));
