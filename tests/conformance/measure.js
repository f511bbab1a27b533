// What the conformance run and the replay of its traces both measure.

/** Of the height for lengths, and of the launch speed for vy. Several engines use floats. */
export const TOLERANCE = 2e-5;

/** How far frames [x, y, vy] of an engine are from those of a /jump reply, by frame number. */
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

/** The number by which a reply's one warning says to divide the lengths. */
export function rescaleFactor({ warnings: [{ detail }] }) {
  return Number(/by at least (\S+)$/.exec(detail)[1]);
}

export function rescaled(request, factor) {
  const { height, horizontal_speed: speed = 0 } = request;
  return { ...request, height: height / factor, horizontal_speed: speed / factor };
}
