// The clock that plays the arcs, and the timeline under the stage.
import { byId, fill, html, icon } from '../dom.js';
import { caption } from '../words.js';

/** @import { Flight, Scene } from '../views/scene.js' */

/** Seconds of rest before each repeat. */
const REST = 0.6;
const SLOW_RATE = 0.25;

/** More segments than this are too thin to see. */
const MAX_PHASES = 200;

/** Of the first arc's frames, and then of any that lasts longer. @param {Flight[]} played */
function timesOf(played) {
  const times = [0];
  for (const { t } of played.flatMap(({ frames = [] }) => frames)) {
    if (t > times[times.length - 1]) times.push(t);
  }
  return times;
}

/** The timeline's bars. @type {(played: Flight[], duration: number) => HTMLElement[]} */
function phasesOf(played, duration) {
  const segments = played.find((arc) => arc.duration > 0)?.segments ?? [];
  return (segments.length > MAX_PHASES ? [] : segments).map(({ phase, duration: length }, i) => {
    const isNamed = phase !== segments[i - 1]?.phase;
    const bar = html('span', { 'data-phase': phase }, isNamed && html('i', {}, caption(phase)));
    bar.style.width = `${100 * length / duration}%`;
    return bar;
  });
}

/** @param {() => void} onTick Called whenever the time has changed. */
export function createPlayer(onTick) {
  const button = byId('play');
  const slow = byId('slow');
  const scrubber = /** @type {HTMLInputElement} */ (byId('scrubber'));
  let [time, duration, rate, frame] = [0, 0, 1, 0];
  /** Of the service's frames, which are not evenly apart where one stops on an apex. */
  let times = [0];

  function showTime() {
    const t = Math.min(time, duration);
    scrubber.valueAsNumber = Math.max(times.findLastIndex((at) => at <= time), 0);
    byId('clock').textContent = `${t.toFixed(2)} s`;
    byId('frame').textContent = `frame ${scrubber.value}`;
    onTick();
  }

  /** @param {boolean} isPlaying */
  function play(isPlaying) {
    let before = performance.now();
    /** @param {number} now */
    function advance(now) {
      time = (time + rate * Math.max(now - before, 0) / 1000) % (duration + REST * rate);
      before = now;
      showTime();
      frame = requestAnimationFrame(advance);
    }
    cancelAnimationFrame(frame);
    frame = isPlaying ? requestAnimationFrame(advance) : 0;
    button.ariaLabel = isPlaying ? 'Pause' : 'Play';
    fill(button, icon(isPlaying ? 'pause' : 'play'));
  }

  const toggle = () => play(frame === 0);
  button.onclick = toggle;
  slow.onclick = () => {
    rate = rate === 1 ? SLOW_RATE : 1;
    slow.ariaPressed = String(rate !== 1);
  };
  // A slider that kept moving could not be set from the keyboard.
  scrubber.onfocus = () => play(false);
  scrubber.oninput = () => {
    play(false);
    time = times[scrubber.valueAsNumber];
    showTime();
  };

  function restart() {
    time = 0;
    play(!matchMedia('(prefers-reduced-motion: reduce)').matches);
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
      times = timesOf(played);
      scrubber.max = String(times.length - 1);
      fill(byId('phases'), ...phasesOf(played, duration));
      showTime();
    },
  };
}
