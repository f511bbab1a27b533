// The clock that animates the bodies along the arcs, and its controls under the stage.
import { byId, html, icon, setChildren } from '../dom.js';
import { capitalise } from '../messages.js';
import { jumpsOf } from '../play/run.js';

/** @import { Run } from '../play/run.js' */
/** @import { Scene } from '../views/scene.js' */

/**
 * What the timeline needs to know of a flight or of a run.
 * @typedef {{ duration: number, frames?: { t: number }[],
 *   segments: { phase: string, duration: number }[] }} Clip
 */

/** The pause before the animation repeats, in seconds. */
const REPEAT_DELAY = 0.6;
const SLOW_RATE = 0.25;

/**
 * The timeline shows no phase bars for more segments than this, as they would be too thin to see.
 */
const MAX_PHASES = 200;

/**
 * Returns the times of the first arc's frames, followed by any later frames of the other arcs.
 * @param {Clip[]} played
 */
function frameTimes(played) {
  const times = [0];
  for (const { t } of played.flatMap(({ frames = [] }) => frames)) {
    if (t > times[times.length - 1]) times.push(t);
  }
  return times;
}

/**
 * Creates the timeline's bars, one for each segment of the first arc that has a duration.
 * @type {(played: Clip[], duration: number) => HTMLElement[]}
 */
function phaseBars(played, duration) {
  const segments = played.find((arc) => arc.duration > 0)?.segments ?? [];
  return (segments.length > MAX_PHASES ? [] : segments).map(({ phase, duration: length }, i) => {
    const isNamed = phase !== segments[i - 1]?.phase;
    const bar = html('span', { 'data-phase': phase }, isNamed && html('i', {}, capitalise(phase)));
    bar.style.width = `${100 * length / duration}%`;
    return bar;
  });
}

/**
 * Returns the clip of a run, with a segment for each jump. The jump that fails follows it, if there
 * is one.
 * @type {(run: Run, attempt?: Clip) => Clip}
 */
function runClip(run, attempt) {
  const { frames } = run;
  const segments = [];
  let t = 0;
  for (const { first, last, kind } of jumpsOf(run, frames.length - 1)) {
    segments.push({ phase: 'run', duration: frames[first].t - t },
      { phase: kind.replace('_', ' '), duration: frames[last].t - frames[first].t });
    t = frames[last].t;
  }
  const end = frames[frames.length - 1].t;
  segments.push({ phase: 'run', duration: end - t });
  if (!attempt) return { duration: end, frames, segments };
  return {
    duration: end + attempt.duration,
    frames: [...frames, ...(attempt.frames ?? []).map((frame) => ({ t: end + frame.t }))],
    segments: [...segments, { phase: 'miss', duration: attempt.duration }],
  };
}

/**
 * Sets up the playback controls, and starts playing unless the user prefers reduced motion. The
 * result has the current `time` in seconds, and `load` to switch to another scene.
 * @param {() => void} onTick Called whenever the time has changed.
 */
export function createPlayback(onTick) {
  const button = byId('play');
  const slow = byId('slow');
  const scrubber = /** @type {HTMLInputElement} */ (byId('scrubber'));
  let [time, duration, rate, frame] = [0, 0, 1, 0];
  /**
   * The time of each scrubber step. These are the service's frame times, which are unevenly spaced
   * where a frame is cut short at an apex.
   */
  let times = [0];

  function showTime() {
    const t = Math.min(time, duration);
    scrubber.valueAsNumber = Math.max(times.findLastIndex((at) => at <= time), 0);
    byId('clock').textContent = `${t.toFixed(2)} s`;
    byId('frame').textContent = `frame ${scrubber.value}`;
    onTick();
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    let before = performance.now();
    /** @param {number} now */
    function advance(now) {
      time = (time + rate * Math.max(now - before, 0) / 1000) % (duration + REPEAT_DELAY * rate);
      before = now;
      showTime();
      frame = requestAnimationFrame(advance);
    }
    cancelAnimationFrame(frame);
    frame = isPlaying ? requestAnimationFrame(advance) : 0;
    button.ariaLabel = isPlaying ? 'Pause' : 'Animate';
    setChildren(button, icon(isPlaying ? 'pause' : 'play'));
  }

  const toggle = () => setPlaying(frame === 0);
  button.onclick = toggle;
  slow.onclick = () => {
    rate = rate === 1 ? SLOW_RATE : 1;
    slow.ariaPressed = String(rate !== 1);
  };
  // Focusing the scrubber pauses playback, since a moving slider cannot be set with the keyboard.
  scrubber.onfocus = () => setPlaying(false);
  scrubber.oninput = () => {
    setPlaying(false);
    time = times[scrubber.valueAsNumber];
    showTime();
  };

  /** An animation that the user has asked for starts even with reduced motion. */
  function restart(isAskedFor = false) {
    time = 0;
    setPlaying(isAskedFor || !matchMedia('(prefers-reduced-motion: reduce)').matches);
  }
  restart();

  return {
    get time() { return time; },
    /** The number of the frame that is shown. */
    get frame() { return scrubber.valueAsNumber; },
    toggle,
    restart,
    pause: () => setPlaying(false),

    /** @param {Scene} scene */
    load({ arcs, run }) {
      const flights = arcs.flatMap((arc) => (arc.isGuide ? [] : arc.trajectory ?? []));
      const played = run ? [runClip(run, flights[0])] : flights;
      duration = Math.max(0, ...played.map((trajectory) => trajectory.duration));
      times = frameTimes(played);
      scrubber.max = String(times.length - 1);
      setChildren(byId('phases'), ...phaseBars(played, duration));
      showTime();
    },
  };
}
