// Implements the script that docs/engines.md tells a game to run before each physics step. It
// applies the settings whose names start with "script.". native.cpp and godot/script.gd have the
// same logic in their own languages.

const SCRIPT_SETTINGS = [
  'fall_gravity', 'max_fall_speed', 'hold_frames', 'hang_speed', 'hang_multiplier', 'release_frame',
  'cut_speed', 'cut_multiplier', 'cut_gravity', 'events.0.frame', 'events.0.press',
  'events.0.velocity', 'rising_above',
].map((name) => `script.${name}`);

/** Returns [the engine's settings, the script's settings without their "script." prefix]. */
export function splitSettings(settings) {
  const pairs = Object.entries(settings);
  const scriptPairs = pairs.filter(([name]) => SCRIPT_SETTINGS.includes(name));
  return [
    Object.fromEntries(pairs.filter((pair) => !scriptPairs.includes(pair))),
    Object.fromEntries(scriptPairs.map(([name, value]) => [name.slice('script.'.length), value])),
  ];
}

/**
 * Returns a function to call once per frame. It takes the vertical velocity at the start of the
 * frame, and returns the [velocity, gravity] to use for that frame. `launch` and `gravity` are the
 * body's initial values. All values use the engine's units and signs.
 */
export function createScript(script, launch, gravity) {
  const up = Math.sign(launch);
  let [frame, isHeld, holdFramesLeft, riseGravity] = [0, true, script.hold_frames ?? 0, gravity];
  return (velocity) => {
    let speed = up * velocity;
    if (frame === script.release_frame) {
      [isHeld, holdFramesLeft] = [false, 0];
      if (speed > 0) {
        speed = Math.min(speed * (script.cut_multiplier ?? 1), script.cut_speed ?? Infinity);
        riseGravity = script.cut_gravity ?? gravity;
      }
    }
    if (frame++ === script['events.0.frame']) {
      if (speed <= 0) riseGravity = gravity;
      speed = up * script['events.0.velocity'];
      holdFramesLeft = 0;
      if (script['events.0.press']) [isHeld, riseGravity] = [true, gravity];
    }
    if (holdFramesLeft-- > 0) return [launch, 0];
    speed = Math.max(speed, -(script.max_fall_speed ?? Infinity));
    const isRising = speed > (script.rising_above ?? 0);
    if (!isRising) riseGravity = gravity;
    const hang = isHeld && Math.abs(speed) < script.hang_speed ? script.hang_multiplier : 1;
    return [up * speed, hang * (isRising ? riseGravity : script.fall_gravity ?? gravity)];
  };
}
