// The clock that animates the bodies along the arcs, and its controls under the stage.
import { byId, html, icon, setChildren } from '../dom.js';
import { capitalise } from '../messages.js';

/** @import { Flight, Scene } from '../views/scene.js' */

/** The pause before the animation repeats, in seconds. */
const REPEAT_DELAY = 0.6;
const SLOW_RATE = 0.25;

/**
 * The timeline shows no phase bars for more segments than this, as they would be too thin to see.
 */
const MAX_PHASES = 200;

/**
 * Returns the times of the first arc's frames, followed by any later frames of the other arcs.
 * @param {Flight[]} played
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
 * @type {(played: Flight[], duration: number) => HTMLElement[]}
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
    button.ariaLabel = isPlaying ? 'Pause' : 'Play';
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

  function restart() {
    time = 0;
    setPlaying(!matchMedia('(prefers-reduced-motion: reduce)').matches);
  }
  restart();

  return {
    get time() { return time; },
    toggle,
    restart,

    /** @param {Scene} scene */
    load({ arcs }) {
      const played = arcs.flatMap((arc) => (arc.isGuide ? [] : arc.trajectory ?? []));
      duration = Math.max(0, ...played.map((trajectory) => trajectory.duration));
      times = frameTimes(played);
      scrubber.max = String(times.length - 1);
      setChildren(byId('phases'), ...phaseBars(played, duration));
      showTime();
    },
  };
}
