// A Phaser scene for any level of rectangles, written as a game would have it: Arcade bodies for
// the solids, overlap checks for the rest, and the generated player.js for the character.
/* global Phaser */
import { control } from './player.js';

/** Zones are this much smaller than their boxes, so that a touch is never an overlap. */
const MARGIN = 1e-6;
const TILE_SIZE = 16;

const isMadeOfTiles = ({ x, y, width, height, one_way: isOneWay }) =>
  !isOneWay && [x, y, width, height].every((length) => length >= 0 && length % TILE_SIZE === 0);

/**
 * It is started with a level whose y grows downward, and with lists of boxes for the places. With
 * `usesTileMap`, the solids that are whole tiles go into a tile map layer.
 */
export class LevelScene extends Phaser.Scene {
  create({ level, character, start, goals, exits, springs, passages, gravity, usesTileMap }) {
    Object.assign(this, { level, character, coinCount: 0, isDead: false, isFinished: false });
    this.collisions = 0;
    const [width, height] = character.body;
    this.player = this.add.zone(0, 0, width, height).setOrigin(0.5, 1);
    this.spawn(start);
    this.addSolids(usesTileMap);

    this.onOverlap(goals, (box, zone) => {
      zone.destroy();
      this.coinCount++;
    });
    this.onOverlap(level.hazards ?? [], () => (this.isDead ||= !this.isFinished));
    this.onOverlap(exits, () => (this.isFinished = true));
    this.onOverlap(passages, ({ to }) => {
      this.destination = [to.x + to.width / 2, to.y + to.height];
    });
    // A spring that is level with the floor must be found by a body that only touches it.
    const sensors = springs.map((spring) =>
      ({ ...spring, y: spring.y - 3 * MARGIN, height: spring.height + 6 * MARGIN }));
    this.onOverlap(sensors, (sensor) => {
      const spring = springs[sensors.indexOf(sensor)];
      const { body } = this.player;
      const feetBefore = body.prev.y + height;
      if (body.bottom < feetBefore - MARGIN || feetBefore > sensor.y + sensor.height) return;
      if (feetBefore <= spring.y) body.y = spring.y - height;
      const rise = spring.launch.height + body.bottom - spring.y;
      this.controller.launch(-(spring.launch.velocity ?? Math.sqrt(2 * gravity * rise)));
    });
    this.physics.world.on('worldstep', () => this.stopAtLadderTop());
  }

  update() {
    const { bounds } = this.level;
    this.isDead ||= !this.isFinished && this.player.body.bottom > bounds?.y + bounds?.height;
    if (this.destination) this.spawn(this.destination);
    this.destination = undefined;
  }

  /** Gives the player a new body and a new controller, standing at a point. */
  spawn([x, y]) {
    const { player, physics } = this;
    const isRespawn = Boolean(player.body);
    player.body?.destroy();
    player.body = null;
    physics.add.existing(player.setPosition(x, y));
    player.body.blocked.down = isRespawn;
    this.controller = control(player, () => this.ladderAt(player.body.bottom) !== undefined);
  }

  addZone({ x, y, width, height }, margin = 0) {
    const zone = this.add.zone(x + margin, y + margin, width - 2 * margin, height - 2 * margin);
    return this.physics.add.existing(zone.setOrigin(0), true);
  }

  addSolids(usesTileMap) {
    const { bounds, solids } = this.level;
    const walls = (bounds ? [bounds.x - 99, bounds.x + bounds.width] : []).map((x) =>
      ({ x, y: bounds.y - 9999, width: 99, height: bounds.height + 19999 }));
    // A solid that touches the top of the level goes on upward, as /reach takes it to.
    const extend = (solid) => (solid.y <= bounds?.y && !solid.one_way
      ? { ...solid, y: solid.y - 9999, height: solid.height + 9999 }
      : solid);
    const all = [...solids.map(extend), ...walls];
    const tiles = usesTileMap ? all.filter(isMadeOfTiles) : [];
    if (tiles.length) this.addTileMap(tiles);
    for (const solid of all.filter((one) => !tiles.includes(one))) {
      const zone = this.addZone(solid);
      if (solid.one_way) {
        Object.assign(zone.body.checkCollision, { down: false, left: false, right: false });
      }
      const stops = () => !solid.one_way || this.landsOn(solid);
      this.physics.add.collider(this.player, zone, () => this.collisions++, stops);
    }
  }

  /** A one-way top stops a body that comes from above, unless it is climbing down a ladder. */
  landsOn({ y }) {
    const { body } = this.player;
    return body.prev.y + body.height <= y + 2 * MARGIN
      && !(this.controller.isClimbing && this.ladderAt(y + 0.01));
  }

  addTileMap(solids) {
    const count = (ends) => Math.max(...ends) / TILE_SIZE;
    const map = this.make.tilemap({
      tileWidth: TILE_SIZE,
      tileHeight: TILE_SIZE,
      width: count(solids.map(({ x, width }) => x + width)),
      height: count(solids.map(({ y, height }) => y + height)),
    });
    const layer = map.createBlankLayer('solids', map.addTilesetImage('__DEFAULT'));
    for (const { x, y, width, height } of solids) {
      layer.fill(1, ...[x, y, width, height].map((length) => length / TILE_SIZE));
    }
    this.physics.add.collider(this.player, layer.setCollision(1));
  }

  onOverlap(boxes, callback) {
    for (const box of boxes) {
      const zone = this.addZone(box, MARGIN);
      this.physics.add.overlap(this.player, zone, () => callback(box, zone));
    }
  }

  /** Returns a ladder that the feet would be in at the height `y`, if there is one. */
  ladderAt(y) {
    const { x } = this.player.body.center;
    return this.level.ladders?.find((box) => x >= box.x - MARGIN && x <= box.x + box.width + MARGIN
      && y >= box.y - MARGIN && y <= box.y + box.height + MARGIN);
  }

  stopAtLadderTop() {
    const { body } = this.player;
    const ladder = this.controller.isClimbing && this.ladderAt(body.prev.y + body.height);
    if (ladder && body.bottom < ladder.y && !this.ladderAt(body.bottom)) {
      body.y = ladder.y - body.height;
    }
  }
}
