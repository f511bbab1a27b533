// Error measures shared by the conformance run and by tests/http/engines.test.js, which replays the
// recorded traces.

/**
 * The largest relative error allowed: a fraction of the jump's height for lengths, and of the
 * launch speed for vy. It cannot be much smaller, because several engines use 32-bit floats.
 */
export const TOLERANCE = 2e-5;

/**
 * Returns the largest relative error between an engine's frames and those that a /jump reply
 * predicts. `frames` maps a frame number to [x, y, vy].
 */
export function frameError(reply, frames) {
  return Math.max(...Object.entries(frames).flatMap(([index, [x, y, vy]]) => {
    const predicted = reply.engine.frames[index];
    return [
      Math.abs(x - predicted.x) / reply.height,
      Math.abs(y - predicted.y) / reply.height,
      Math.abs(vy - predicted.vy) / reply.initial_velocity,
    ];
  }));
}

/** Returns the factor by which the reply's first warning says to divide all lengths. */
export function rescaleFactor({ warnings: [{ detail }] }) {
  return Number(/by at least (\S+)$/.exec(detail)[1]);
}

/** Returns a copy of a /jump request with its height and horizontal speed divided by `factor`. */
export function rescaled(request, factor) {
  const { height, horizontal_speed: speed = 0 } = request;
  return { ...request, height: height / factor, horizontal_speed: speed / factor };
}
