// The character, the levels and the helpers that the tests of Reach and of Play share. The
// character rises 48 px in 0.4 s and runs at 100 px/s, so a jump on flat ground covers 80 px. Its
// body is 10 px wide, so it clears a gap of 70 px with 20 px to spare, which is 12 frames of slack.
import { PLAIN, linkTo } from './editor.js';
import { tiledMap } from './maps.js';

const HERO_VALUES = {
  ...PLAIN, 'view': 'reach', 'jump.height': 48, 'jump.apex_time': 0.4, 'jump.distance': '',
  'jump.horizontal_speed': 100, 'jump.body.width': 10, 'character.coyote_time': 0,
};
/** Returns the test options that open the Reach view with the test character and these values. */
export const withHero = (values) => ({ link: linkTo({ ...HERO_VALUES, ...values }) });

export const FLOORS = [[0, 160, 120, 32], [190, 160, 130, 32]];
export const [PLAYER, COIN] = [[15, 144, 10, 16, 'Player'], [280, 150, 8, 8, 'Coin']];

/**
 * A level with a 70 px gap. The head rises to y = 160 - 48 - 16 = 96, which is 12 px below the gem.
 */
export const gapMap = tiledMap({ Walls: FLOORS, Things: [PLAYER, COIN, [60, 76, 8, 8, 'Gem']] });

/** A level with a pit whose floor is 80 px below the start, and a shelf 64 px above the start. */
export const pitMap = tiledMap({
  Walls: [[0, 96, 100, 96], [100, 176, 220, 16], [0, 32, 40, 8]],
  Things: [[55, 80, 10, 16, 'Player'], [280, 166, 8, 8, 'Coin'], [8, 80, 8, 16, 'Exit'],
    [120, 172, 16, 4, 'Pad']],
});

/**
 * A level with two steps up to the exit. The first is 52 px high, which is 4 px more than the jump.
 * The exit is 140 px from that step, and far more than 4 px above the character's reach.
 */
export const stepsMap = tiledMap({
  Walls: [[0, 160, 320, 32], [140, 108, 180, 52], [240, 68, 80, 40]],
  Things: [PLAYER, [290, 52, 8, 16, 'Exit'], [40, 150, 8, 8, 'Coin']],
});

/** A corridor that is 32 px high. The exit fills its height, and the coin lies beyond the exit. */
export const corridorMap = tiledMap({
  Walls: [[0, 160, 320, 32], [0, 0, 320, 128]],
  Things: [PLAYER, COIN, [150, 128, 16, 32, 'Exit']],
});

/**
 * A level that starts on a pillar, with a goal and an exit in the pit on each side. The pillar is
 * 96 px high, so a run can visit only one of the pits.
 */
export const forkMap = tiledMap({
  Walls: [[0, 160, 320, 32], [130, 64, 60, 96]],
  Things: [[155, 48, 10, 16, 'Player'], [70, 150, 8, 8, 'Coin'], [240, 150, 8, 8, 'Gem'],
    [8, 144, 8, 16, 'Exit'], [304, 144, 8, 16, 'Exit']],
});

/**
 * Returns a function from level coordinates to page pixels. It finds the zoom by moving the start's
 * handle one cell and undoing that.
 */
export async function levelToPage(editor, start) {
  await editor.page.evaluate(() => scrollTo(0, 0));
  const from = await editor.handle('reach.origin');
  await editor.byId('handle-reach.origin').press('Shift+ArrowRight');
  await editor.waitForIdle();
  const scale = ((await editor.handle('reach.origin')).x - from.x) / 16;
  await editor.click('undo');
  return (x, y) => ({ x: from.x + (x - start.x) * scale, y: from.y + (y - start.y) * scale });
}

export async function clickAt(editor, { x, y }) {
  await editor.page.evaluate(() => scrollTo(0, 0));
  await editor.page.mouse.click(x, y);
  await editor.waitForIdle();
}
