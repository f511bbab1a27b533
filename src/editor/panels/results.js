// The words and numbers around the stage.
import { byId, fill, html } from '../dom.js';

/** @import { Scene, Verdict } from '../views/scene.js' */

/** @param {Verdict} verdict */
export function showVerdict({ tone, title, detail }) {
  byId('verdict').dataset.tone = tone;
  fill(byId('verdict'), html('strong', {}, title), ' ', html('span', {}, detail));
}

/** @param {Scene} scene */
export function showResults({ verdict, warnings, report, engineReport = [], strip = [] }) {
  showVerdict(verdict);
  fill(byId('report'), ...report);
  fill(byId('engine-report'), ...engineReport);
  fill(byId('warnings'), ...warnings.map(({ detail }) => html('p', { class: 'warning' }, detail)));
  // A button that is replaced between press and release gets no click, so leave what is unchanged.
  const old = byId('strip').children;
  if (strip.length !== old.length || strip.some((node, i) => !node.isEqualNode(old[i]))) {
    fill(byId('strip'), ...strip);
  }
}
