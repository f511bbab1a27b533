// Tests which marker /reach starts at when the request has no `start` field.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertProblem, withService } from '../support/suite.js';

const character = { jump: { height: 40, apex_time: 0.3 }, run_speed: 100, body: [10, 20] };

/**
 * Returns a request whose level has one marker for each label, 100 units apart from x = 0. A label
 * is the marker's name, or [name, class, layer].
 */
function requestWith(...labels) {
  const markers = labels.map((label, i) => {
    const [name, kind = '', layer = 'Things'] = [label].flat();
    return { name, class: kind, layer, x: 100 * i, y: 0 };
  });
  return { character, level: { solids: [{ x: -50, y: -9, width: 999, height: 9 }], markers } };
}

const START_LABELS = [
  'Player', 'player', 'Hero', 'mainPlayer', 'PLAYER_1', 'player1', 'P1', 'RedPlayer', 'Spieler',
  'PlayerStart', 'playerspawn', 'player-start', 'info_player_start', 'PlayerSpawner', 'Start',
  'Spawn', 'Spawn Point', 'spawnpoint', 'start_pos', 'LevelStart', 'StartingPoint',
  ['Main', 'Player'], ['start', 'player_start'], ['', 'Player'], ['Player', 'Spawn'],
  ['Start', 'Waypoint'], ['Start', '', 'Checkpoints'], ['', '', 'Player'],
];

const OTHER_LABELS = [
  'FireStarter', 'Restart', 'Heron', 'Multiplayer', 'Spawner', 'Respawn', 'PlayerRespawn',
  'Checkpoint', 'checkpoint_start', 'PlayerCheckpoint', 'EnemySpawn', 'enemyspawn', 'Slime Spawn',
  'spawn_bat', 'CoinSpawn', 'BossStart', 'PlayerBullet', 'Hero Statue', 'KillPlayer', 'MusicPlayer',
  'platform_start', ['Spawn', 'Checkpoint'], ['start', 'Enemy'], ['Goblin', 'Spawn'],
  ['Spawn', 'Goblin'], ['Spawn', '', 'Enemies'], ['Coin', '', 'Player'],
];

withService('the default start of /reach', (service) => {
  it('is the marker with a usual player or start name, among other markers', async () => {
    for (const label of START_LABELS) {
      const { start }
        = await service.solve('/reach', requestWith(...OTHER_LABELS.slice(0, 5), label));
      assert.deepEqual([start.x, start.name], [500, [label].flat().find(Boolean)], String(label));
    }
  });

  it('is never a checkpoint, an enemy spawn or a name that only looks similar', async () => {
    for (const label of OTHER_LABELS) {
      const reply = await service.post('/reach', requestWith(label));
      assert.equal(reply.status, 422, String(label));
      assertProblem(reply, { code: 'missing', field: 'start' });
    }
  });

  it('is a player marker rather than a spawn, and a tie is an error', async () => {
    const { start } = await service.solve('/reach', requestWith('Spawn', 'Hero', 'Start'));
    assert.equal(start.name, 'Hero');
    for (const labels of [['Player1', 'Player2'], ['Start', 'Spawn']]) {
      assertProblem(await service.post('/reach', requestWith(...labels)),
        { code: 'conflict', field: 'start', detail: /any of 2 markers/ });
    }
  });
});
