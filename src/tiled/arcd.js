// arcd's extension for Tiled 1.8 or later, which draws jumps and reachability into the open map.
// To install it, put this file in Tiled's extensions folder. Its actions are in the Map menu.
// It is written for the JavaScript of Qt 5, which has no ?. or ?? and no spread of objects.
/* global tiled, FileInfo, MapObject, ObjectGroup, Qt, TextFile */

(function () {
  const SERVICE = 'http://localhost:8080';

  const PREFIX = 'arcd.';
  // This property marks the overlay layer that the extension draws in, which /level ignores.
  const OVERLAY = 'arcd_overlay';
  const TIGHT_SLACK = 12; // A jump with fewer frames of slack than this gets a label.
  const IMPORT_OPTIONS = ['solid', 'one_way', 'hazard', 'ladder', 'markers'];
  const SEARCH_FIELDS = [
    'start', 'goals', 'exit', 'exit_mode', 'separate_runs', 'springs', 'passages', 'edges',
    'min_slack', 'fps', 'engine', 'doors', 'platforms', 'hazard_inset',
  ];
  const JUMP_FIELDS = [
    'height', 'apex_time', 'gravity', 'initial_velocity', 'fall_multiplier', 'fall_time',
    'max_fall_speed', 'apex_hang', 'hold_time', 'min_height', 'release',
  ];

  /**
   * @typedef {{ x: number, y: number }} Point
   * @typedef {[name: string, value: string]} Field
   * @typedef {{ name: string, points: Point[] }} Line
   */

  /**
   * A goal or a key that keeps the level from being complete.
   * @typedef {object} Problem
   * @property {any} goal The goal or key, as /reach gives it.
   * @property {string} label The name of the cross that is drawn on the goal.
   * @property {string} text The message, in words that follow the goal's name.
   * @property {Point} at Where a click on the message scrolls to.
   * @property {Line} [cause] The jump to fix, or the outline of the door that stays shut.
   */

  // Calling the service

  /**
   * Posts `body` as JSON to arcd, with `fields` as the query, and returns the parsed reply. This
   * blocks until arcd answers. It throws an error with a message for the designer on any failure.
   * @type {(path: string, fields: Field[], body: unknown) => any}
   */
  function post(path, fields, body) {
    const query = fields.map((field) => field.map(encodeURIComponent).join('=')).join('&');
    const request = new XMLHttpRequest();
    request.open('POST', `${SERVICE}${path}?${query}`, false);
    request.setRequestHeader('Content-Type', 'application/json');
    request.send(JSON.stringify(body));
    if (!request.status) {
      throw new Error(`No arcd answers at ${SERVICE}. Start one with "make run" in its folder, or `
        + 'with "arcd" if it is installed, and try again.');
    }
    if (!/json/.test(request.getResponseHeader('Content-Type') || '')) {
      throw new Error(`${SERVICE} answered ${request.status}, and is not arcd.`);
    }
    const reply = JSON.parse(request.responseText);
    if (request.status !== 200) throw new Error(withPropertyNames(reply.detail));
    return reply;
  }

  /**
   * Rewrites the API's field names in an error message as the names of the map's properties.
   * @type {(text: string) => string}
   */
  const withPropertyNames = (text) => text.replace(/\bcharacter\.(jump\.)?/g, PREFIX);

  // Reading the map

  /** @type {(path: string) => string} */
  function readFile(path) {
    const file = new TextFile(path, TextFile.ReadOnly);
    const text = file.readAll();
    file.close();
    return text;
  }

  /**
   * Tiled can serialise a map only to a file, so this temporary file is used. It is outside the
   * extensions folder, where any change would make Tiled reload its extensions.
   */
  const SCRATCH = FileInfo.joinPaths(FileInfo.path(tiled.extensionsPath), 'arcd-scratch.json');

  /**
   * Returns a map or tileset, with its unsaved edits, as text in the given format.
   * @type {(format: any, asset: Asset) => string}
   */
  function serialise(format, asset) {
    if (!format) {
      throw new Error('arcd needs Tiled\'s JSON plugin. Turn on the one with "json" in its name '
        + 'under Edit, Preferences, Plugins.');
    }
    const problem = format.write(asset, SCRATCH);
    if (problem) throw new Error(`${SCRATCH} could not be written: ${problem}`);
    const text = readFile(SCRATCH);
    File.remove(SCRATCH);
    return text;
  }

  /**
   * Resolves the path `reference` from the folder of the file `referrer`.
   * @type {(referrer: string, reference: string) => string}
   */
  const resolve = (referrer, reference) => FileInfo.cleanPath(FileInfo.isAbsolutePath(reference)
    ? reference
    : FileInfo.joinPaths(FileInfo.path(referrer), reference));

  /** @type {Record<string, string>} */
  const ENTITIES = { '&amp;': '&', '&quot;': '"', '&apos;': '\'', '&lt;': '<', '&gt;': '>' };

  /**
   * Returns the paths of the tilesets, templates and object types files that a file refers to.
   * @type {(text: string) => string[]}
   */
  function referencesIn(text) {
    const isXml = /^\s*</.test(text);
    const pattern = isXml
      ? /<(?:tileset|object)\s(?:[^>]*\s)?(?:source|template)=("[^"]+"|'[^']+')/g
      : /"(?:source|template|objectTypesFile)"\s*:\s*("(?:[^"\\]|\\.)+")/g;
    const found = [];
    for (let match; (match = pattern.exec(text));) {
      found.push(isXml
        ? match[1].slice(1, -1).replace(/&\w+;/g, (entity) => ENTITIES[entity] || entity)
        : JSON.parse(match[1]));
    }
    return found;
  }

  /**
   * Returns the path of the open project. If there is none, returns the projects in the nearest
   * folder at or above the map that has any, as arcd's command line does.
   * @type {(map: TileMap) => string[]}
   */
  function findProjects(map) {
    const { projectFilePath } = /** @type {{ projectFilePath?: string }} */ (tiled);
    if (projectFilePath) return [projectFilePath];
    for (let path = map.fileName; path && FileInfo.path(path) !== path;) {
      const folder = path = FileInfo.path(path);
      const names = File.directoryEntries(folder)
        .filter((name) => /^[^.].*\.tiled-project$/i.test(name));
      if (names.length) return names.map((name) => FileInfo.joinPaths(folder, name));
    }
    return [];
  }

  /**
   * Returns the files to send to /level, as texts by their full paths: the map and its tilesets
   * with their unsaved edits, and every other file that they need. A missing file is left out, so
   * that the service reports it.
   * @param {TileMap} map
   */
  function collectFiles(map) {
    /** @type {Record<string, string>} */
    const files = {};
    /** @type {(path: string) => void} */
    function add(path) {
      if (path in files || !File.exists(path)) return;
      const tileset = map.tilesets.find(({ fileName }) => resolve(SCRATCH, fileName) === path);
      const text = tileset ? serialise(tiled.tilesetFormat('json'), tileset) : readFile(path);
      files[path] = text;
      // A tileset that was just serialised has references that are relative to the temporary file.
      for (const reference of referencesIn(text)) add(resolve(tileset ? SCRATCH : path, reference));
    }
    const text = serialise(tiled.mapFormat('json'), map);
    files[resolve(SCRATCH, 'map.tmj')] = text;
    for (const reference of referencesIn(text)) add(resolve(SCRATCH, reference));
    findProjects(map).forEach(add);
    return files;
  }

  /**
   * Returns the points of an object's outline, before its rotation and position are applied.
   * @param {MapObject} object
   */
  function outlineOf({ shape, polygon, width, height, tile }) {
    if (shape === MapObject.Polygon || shape === MapObject.Polyline) return Array.from(polygon);
    const corner = { x: 0, y: 0 };
    if (tile) {
      // Tiled numbers the nine alignments row by row from 1. Unspecified is the bottom left.
      const { objectAlignment, tileOffset, tileWidth, tileHeight } = tile.tileset;
      const alignment = (Number(objectAlignment) || 7) - 1;
      // A tile whose image is missing has no size of its own.
      corner.x = width * (tileOffset.x / (tile.width || tileWidth) - alignment % 3 / 2);
      corner.y = height
        * (tileOffset.y / (tile.height || tileHeight) - Math.floor(alignment / 3) / 2);
    }
    return [[0, 0], [width, 0], [width, height], [0, height]]
      .map(([x, y]) => ({ x: corner.x + x, y: corner.y + y }));
  }

  /**
   * Returns an object's axis-aligned bounding box in the map, as /level gives it for a marker.
   * @param {MapObject} object
   */
  function boxOf(object) {
    const angle = object.rotation * Math.PI / 180;
    const points = outlineOf(object);
    const xs = points.map(({ x, y }) => x * Math.cos(angle) - y * Math.sin(angle));
    const ys = points.map(({ x, y }) => x * Math.sin(angle) + y * Math.cos(angle));
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const box = { x: object.x + left, y: object.y + top,
      width: Math.max(...xs) - left, height: Math.max(...ys) - top };
    /** @type {Layer | null} */
    let layer = object.layer;
    for (; layer; layer = layer.parentLayer) {
      box.x += layer.offset.x;
      box.y += layer.offset.y;
    }
    return box;
  }

  /**
   * Converts one custom property to request fields. A class gives a field for each member, a
   * reference to an object gives that object's box, and an empty value gives no field.
   * @type {(name: string, value: any) => Field[]}
   */
  function fieldsFromProperty(name, value) {
    if (typeof value !== 'object') return value === '' ? [] : [[name, String(value)]];
    if (value.layer) {
      return [[name, JSON.stringify(Object.assign(boxOf(value), { name: value.name }))]];
    }
    if (value.typeName) return fieldsFromProperty(name, value.value);
    if (value.id) {
      throw new Error(`${name} refers to the object ${value.id}, which is not in the map.`);
    }
    return value.id === 0 ? [] : fieldsFromProperties(value, `${name}.`);
  }

  /**
   * Converts the properties that belong to arcd to request fields, with `prefix` before each name.
   * @type {(properties: object, prefix: string) => Field[]}
   */
  const fieldsFromProperties = (properties, prefix) => /** @type {Field[]} */ ([]).concat(
    ...Object.entries(properties).filter(([name]) => `${prefix}${name}.`.startsWith(PREFIX))
      .map(([name, value]) => fieldsFromProperty(prefix + name, value)));

  /**
   * Returns the map's "arcd." properties, including those of its class, without that prefix.
   * @type {(map: TileMap) => Field[]}
   */
  const fieldsOf = (map) => fieldsFromProperties(map.resolvedProperties(), '')
    .filter(([name]) => name.startsWith(PREFIX))
    .map(([name, value]) => [name.slice(PREFIX.length), value]);

  /**
   * Returns a test for whether a field's name, up to its first dot, is one of `names`.
   * @type {(names: string[]) => (field: Field) => boolean}
   */
  const isOneOf = (names) => ([name]) => names.includes(name.split('.')[0]);

  /**
   * Returns the fields that describe the character, under the names that /reach expects.
   * @type {(fields: Field[]) => Field[]}
   */
  const characterFields = (fields) => fields
    .filter((field) => !isOneOf(IMPORT_OPTIONS.concat(SEARCH_FIELDS))(field))
    .map((field) =>
      [`character.${isOneOf(JUMP_FIELDS)(field) ? 'jump.' : ''}${field[0]}`, field[1]]);

  /**
   * Offers to add default character properties if the map has none. Returns false if the designer
   * declines.
   * @param {TileMap} map
   */
  function ensureCharacter(map) {
    if (characterFields(fieldsOf(map)).length) return true;
    const question = 'This map does not say how its player moves. Add custom properties for that, '
      + 'with values to start from?';
    if (!tiled.confirm(question, 'arcd')) return false;
    const [width, height] = [map.tileWidth, map.tileHeight];
    const values = {
      'height': 3.25 * height, 'apex_time': 0.35, 'min_height': height / 2, 'run_speed': 8 * width,
      'coyote_time': 0.1, 'body.width': 0.75 * width, 'body.height': 1.25 * height,
      'start': '', 'goals': '', 'exit': '',
    };
    map.macro('Add arcd\'s properties', () => Object.entries(values).forEach(([name, value]) => {
      if (map.resolvedProperty(PREFIX + name) !== undefined) return;
      // Values are stored as text, since a whole number would make an integer-only property.
      map.setProperty(PREFIX + name, String(value));
    }));
    return true;
  }

  /**
   * Imports the map through /level, logs the warnings, and returns the reply.
   * @param {TileMap} map
   */
  function importLevel(map) {
    const level = post('/level', fieldsOf(map).filter(isOneOf(IMPORT_OPTIONS)),
      { files: collectFiles(map) });
    for (const { code, detail } of level.warnings) {
      // A missing file could make the answer wrong, so it is an error, as on the command line.
      if (/_missing$/.test(code)) throw new Error(`A file is missing: ${detail.split(', so')[0]}.`);
      tiled.log(`arcd: ${detail}`);
    }
    return level;
  }

  // Drawing the overlay layer

  /**
   * Returns the overlay layers in a map or group. The designer may have moved one into a group.
   * @type {(parent: any) => ObjectGroup[]}
   */
  function overlaysIn(parent) {
    /** @type {ObjectGroup[]} */
    const found = [];
    for (let i = 0; i < parent.layerCount; i++) {
      const layer = parent.layerAt(i);
      if (layer.isGroupLayer) found.push(...overlaysIn(layer));
      else if (layer.property(OVERLAY) === true) found.push(layer);
    }
    return found;
  }

  /** @param {TileMap} map */
  function removeOverlays(map) {
    for (const layer of overlaysIn(map)) (layer.parentLayer || map).removeLayer(layer);
  }

  /**
   * Replaces the overlay layer with one that has these lines, as a single undo step.
   * @type {(map: TileMap, undoName: string, lines: Line[]) => void}
   */
  function draw(map, undoName, lines) {
    const layer = new ObjectGroup('arcd');
    layer.setProperty(OVERLAY, true);
    layer.color = '#ff3d7f';
    for (const { name, points } of lines) {
      const [{ x, y }] = points;
      const object = new MapObject(name);
      object.shape = MapObject.Polyline;
      object.x = x;
      object.y = y;
      // Tiled on Qt 6 reads a plain { x, y } as (0, 0).
      object.polygon = points.map((point) => Qt.point(point.x - x, point.y - y));
      layer.addObject(object);
    }
    layer.locked = true;
    map.macro(undoName, () => {
      removeOverlays(map);
      map.addLayer(layer);
    });
  }

  /**
   * Returns a zigzag of height `size` along a polyline. A layer has only one colour, so this is how
   * a surface is told apart from a jump's arc.
   * @type {(points: number[][], size: number) => Point[]}
   */
  function zigzag(points, size) {
    const corners = [{ x: points[0][0], y: points[0][1] }];
    points.slice(1).forEach(([x, y], i) => {
      const [dx, dy] = [x - points[i][0], y - points[i][1]];
      const length = Math.hypot(dx, dy);
      for (let left = 2 * Math.ceil(length / size / 2), count = left; left-- > 0;) {
        const out = left % 2 * size / length;
        corners.push({ x: x - dx * left / count + dy * out, y: y - dy * left / count - dx * out });
      }
    });
    return corners;
  }

  /**
   * Returns a polyline that draws an X around a point.
   * @type {(centre: Point, size: number) => Point[]}
   */
  const cross = ({ x, y }, size) => [[-1, -1], [1, 1], [0, 0], [1, -1], [-1, 1]]
    .map(([dx, dy]) => ({ x: x + dx * size, y: y + dy * size }));

  /**
   * Returns a polyline that goes round a box.
   * @type {(box: Point & { width: number, height: number }) => Point[]}
   */
  const rectangle = ({ x, y, width, height }) => [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]
    .map(([across, down]) => ({ x: x + across * width, y: y + down * height }));

  /** @type {(pairs: number[][]) => Point[]} */
  const toPoints = (pairs) => pairs.map(([x, y]) => ({ x, y }));

  /**
   * Solves the /jump requests in batches, and returns their replies.
   * @type {(level: unknown, jumps: unknown[]) => any[]}
   */
  function solveJumps(level, jumps) {
    const flights = [];
    for (let first = 0; first < jumps.length; first += 200) {
      const items = jumps.slice(first, first + 200);
      flights.push(...post('/jump', [], { defaults: { level, fps: 30 }, items }));
    }
    const problem = flights.find((flight) => !flight.frames);
    if (problem) throw new Error(problem.detail);
    return flights;
  }

  // The menu actions

  /** @type {(box: Point & { width: number, height: number }) => Point} */
  const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

  /** @type {(count: number) => string} */
  const formatFrames = (count) => `${count} frame${count === 1 ? '' : 's'}`;

  /** @type {(length: number) => string} */
  const formatLength = (length) => `${Number(length.toPrecision(3))} px`;

  /** @type {(point: Point) => string} */
  const formatPoint = ({ x, y }) => `(${Math.round(x)}, ${Math.round(y)})`;

  /**
   * Names a goal, key or door of a /reach reply, as in "Coin at (40, 80)".
   * @type {(place: any, unnamed: string) => string}
   */
  const formatPlace = (place, unnamed) =>
    `${place.name || unnamed} at ${formatPoint(centreOf(place))}`;

  /**
   * Returns the point of a surface that comes nearest to any of `path`.
   * @type {(surface: { points: number[][] }, path: Point[]) => Point}
   */
  function nearestOnSurface({ points }, path) {
    let nearest = path[0];
    let minDistance = Infinity;
    points.forEach(([x, y], i) => {
      const next = points[i + 1] || points[i];
      const [dx, dy] = [next[0] - x, next[1] - y];
      for (const point of path) {
        const along = ((point.x - x) * dx + (point.y - y) * dy) / (dx * dx + dy * dy || 1);
        const share = Math.max(0, Math.min(along, 1));
        const at = { x: x + share * dx, y: y + share * dy };
        const distance = Math.hypot(at.x - point.x, at.y - point.y);
        if (distance >= minDistance) continue;
        nearest = at;
        minDistance = distance;
      }
    });
    return nearest;
  }

  /**
   * Describes the jump that fails on the way to a goal. `attempt` has the frames of the nearest
   * attempt at that jump, if the reply gives one.
   * @type {(goal: any, surfaces: any[], attempt?: Point[]) => Problem}
   */
  function describeBlockedJump(goal, surfaces, attempt) {
    const { from, surface, short_by: gap, slack } = goal.blocked_by;
    const missed = surfaces[surface];
    const target = missed
      ? nearestOnSurface(missed, attempt || toPoints(surfaces[from].points))
      : centreOf(goal);
    const takeOff = attempt ? attempt[0] : nearestOnSurface(surfaces[from], [target]);
    const what = missed ? `the ${missed.kind} at ${formatPoint(target)}` : 'it';
    let label = 'near miss';
    let failure = `comes close enough to ${what}, but no inputs make it safely`;
    if (slack !== undefined) {
      label = `only ${formatFrames(slack)}`;
      failure = `to ${what} has ${label} of slack`;
    } else if (gap > 0) {
      label = `${formatLength(gap)} short`;
      failure = `misses ${what} by ${formatLength(gap)}`;
    }
    return {
      goal,
      label: 'missed',
      text: `is not reached: the jump from ${formatPoint(takeOff)} ${failure}`,
      at: target,
      cause: { name: `to fix: ${label}`, points: attempt || [takeOff, target] },
    };
  }

  /**
   * Returns the index of the shut door that is in the way of a goal or key, if one is.
   * @type {(goal: any) => number | undefined}
   */
  const blockingDoor = (goal) => goal.blocked_by && goal.blocked_by.door;

  /**
   * Returns the keys of a door that are not reached, or none if enough of its keys are reached.
   * @type {(reply: any, index: number) => any[]}
   */
  function lackingKeys({ doors, keys }, index) {
    /** @type {number[]} */
    const fitting = doors[index].keys;
    const missed = fitting.map((i) => keys[i]).filter((key) => !key.reached);
    return fitting.length - missed.length < doors[index].count ? missed : [];
  }

  /**
   * Says why a door stays shut, in words that can follow "because".
   * @type {(reply: any, index: number) => string}
   */
  function whyShut(reply, index) {
    const { keys, count } = reply.doors[index];
    if (!keys.length) return 'it has no key';
    if (keys.length < count) return `it needs ${count} keys and has only ${keys.length}`;
    const [key] = lackingKeys(reply, index);
    if (!key) return `no run comes to it with its ${count === 1 ? 'key' : 'keys'}`;
    return `${formatPlace(key, 'the key')}, which opens it, `
      + (blockingDoor(key) === index ? 'lies behind it' : 'is not reached');
  }

  /**
   * Describes the door that stays shut on the way to a goal.
   * @type {(goal: any, reply: any, index: number) => Problem}
   */
  function describeShutDoor(goal, reply, index) {
    const door = reply.doors[index];
    return {
      goal,
      label: 'behind a door',
      text: `is not reached: ${formatPlace(door, 'the door')} stays shut, because `
        + whyShut(reply, index),
      at: centreOf(door),
      cause: { name: 'to fix: stays shut', points: rectangle(door) },
    };
  }

  /**
   * Returns the missed goals, followed by the keys that the doors in their way lack. A key that
   * lies behind the door that it opens is left out, since the door's own message names it.
   * @type {(goals: any[], reply: any) => any[]}
   */
  function withLackingKeys(goals, reply) {
    // The loop also visits the keys that it adds, each of which may be behind another door.
    const all = new Set(goals);
    for (const goal of all) {
      const door = blockingDoor(goal);
      if (door === undefined) continue;
      for (const key of lackingKeys(reply, door)) if (blockingDoor(key) !== door) all.add(key);
    }
    return Array.from(all);
  }

  /**
   * Returns what keeps a level from being complete, with one entry for each goal that is missed, is
   * a dead end, or is collected by none of the reply's runs. One exit is enough, so missed exits
   * count only if all are missed. Every goal is then a dead end, which is not listed. A missed key
   * has an entry if its door is in the way of a goal.
   * @type {(level: unknown, reply: any) => Problem[]}
   */
  function findProblems(level, reply) {
    /** @type {any[]} */
    const goals = reply.goals;
    const hasExit = goals.some((goal) => goal.exit && goal.reached);
    const collected = new Set();
    for (const run of [reply.playthrough].concat(reply.other_runs || [])) {
      for (const index of run.goals) collected.add(goals[index]);
    }
    const failed = withLackingKeys(goals.filter((goal) =>
      (goal.exit ? !hasExit : goal.dead_end ? hasExit : !collected.has(goal))), reply);
    const attempted = failed.filter((goal) => goal.blocked_by && goal.blocked_by.jump);
    const attempts = new Map(solveJumps(level, attempted.map((goal) => goal.blocked_by.jump))
      .map(({ frames }, i) => [attempted[i], frames]));

    return failed.map((goal) => {
      /** @type {(label: string, text: string) => Problem} */
      const problem = (label, text) => ({ goal, label, text, at: centreOf(goal) });
      if (goal.dead_end) return problem('dead end', 'has no way on to the exit');
      if (goal.reached) {
        return problem('left out', 'is reached, but no single run collects it with the others; '
          + `if the level branches on purpose, set ${PREFIX}separate_runs to true`);
      }
      const door = blockingDoor(goal);
      if (door !== undefined) return describeShutDoor(goal, reply, door);
      if (goal.blocked_by && goal.blocked_by.exit !== undefined) {
        return problem('behind the exit', 'is behind the exit, which ends the run when touched; '
          + `if it needs a key press, set ${PREFIX}exit_mode to interact`);
      }
      if (goal.blocked_by) return describeBlockedJump(goal, reply.surfaces, attempts.get(goal));
      return problem('missed',
        goal.short_by > 0 ? `is ${formatLength(goal.short_by)} short` : 'is not reached');
    });
  }

  /**
   * Returns the lines that show the problems: a cross on each goal, and each jump or door to fix.
   * One that blocks several goals is drawn once.
   * @type {(map: TileMap, problems: Problem[]) => Line[]}
   */
  function problemLines(map, problems) {
    /** @type {Map<string, Line>} */
    const causes = new Map();
    for (const { cause } of problems) if (cause) causes.set(JSON.stringify(cause), cause);
    return Array.from(causes.values()).concat(problems.map(({ goal, label }) =>
      ({ name: label, points: cross(centreOf(goal), map.tileWidth / 2) })));
  }

  /**
   * Returns the name of a link's line: its advanced moves if it is drawn from `points`, and its
   * slack if that is tight.
   * @type {(link: any) => string}
   */
  const labelOf = ({ points, moves, slack }) => (points ? moves : [])
    .concat(slack < TIGHT_SLACK ? formatFrames(slack) : []).join(', ').replace(/_/g, ' ');

  /**
   * Returns the lines that show a /reach reply: the links on the routes to the goals, and the
   * surfaces that are traps or cannot be reached.
   * @type {(map: TileMap, level: unknown, reply: any) => Line[]}
   */
  function reachLines(map, level, { goals, links, surfaces }) {
    /** @type {Set<any>} */
    const used = new Set();
    for (const { route } of goals) for (const index of route || []) used.add(links[index]);
    const jumpLinks = Array.from(used).filter((link) => link.jump);
    const lines = solveJumps(level, jumpLinks.map((link) => link.jump))
      .map(({ frames }, i) => ({ name: labelOf(jumpLinks[i]), points: frames }));
    for (const link of used) {
      if (link.points) lines.push({ name: labelOf(link), points: toPoints(link.points) });
    }
    for (const { reachable, trap, points } of surfaces) {
      if (reachable && !trap) continue;
      lines.push({ name: trap ? 'trap' : 'unreachable',
        points: zigzag(points, map.tileWidth / 4) });
    }
    return lines;
  }

  /**
   * Logs the warnings of a /reach reply, and what it guessed as properties to copy. Markers without
   * a role go to the Issues view, because a door that is ignored can make the verdict wrong.
   * @param {any} reply
   */
  function logAssumptions({ guessed, warnings }) {
    for (const [name, items] of Object.entries(guessed || {})) {
      tiled.log(`arcd: guessed ${PREFIX}${name} = ${JSON.stringify(items)}`);
    }
    for (const { code, detail } of warnings) {
      if (code === 'markers_unused') {
        const advice = `set ${PREFIX}doors or ${PREFIX}platforms if they are`;
        tiled.warn(`arcd: ${detail.replace(/see doors and platforms$/, advice)}`, () => {});
      } else {
        tiled.log(`arcd: ${detail}`);
      }
    }
  }

  /**
   * The action "Check reach" draws the routes and the jumps to fix, and lists each problem goal in
   * the Issues view.
   * @param {TileMap} map
   */
  function checkReach(map) {
    const level = importLevel(map);
    if (!ensureCharacter(map)) return;
    const fields = fieldsOf(map);
    const reply = post('/reach',
      characterFields(fields).concat(fields.filter(isOneOf(SEARCH_FIELDS))), { level });
    /** @type {any[]} */
    const goals = reply.goals;
    const problems = findProblems(level, reply);
    draw(map, 'Check reach', reachLines(map, level, reply).concat(problemLines(map, problems)));

    logAssumptions(reply);
    const reached = goals.filter((goal) => goal.reached).length;
    tiled.log(`arcd: ${reply.complete ? 'complete' : 'not complete'}, `
      + `${reached} of ${goals.length} goals reached`);
    for (const { goal, text, at: { x, y } } of problems) {
      tiled.warn(`arcd: ${formatPlace(goal, 'A goal')} ${text}`, () => {
        tiled.activeAsset = map;
        tiled.mapEditor.currentMapView.centerOn(x, y);
      });
    }
  }

  /**
   * The action "Show jump" draws a held and a tapped jump to each side of the selected object.
   * @param {TileMap} map
   */
  function showJump(map) {
    const [object] = map.selectedObjects;
    if (!object) throw new Error('Select the object to jump from.');
    const level = importLevel(map);
    if (!ensureCharacter(map)) return;
    const fields = fieldsOf(map);
    const box = boxOf(object);
    const origin = [box.x + box.width / 2, box.y + box.height];
    const run = Number(new Map(fields).get('run_speed'));
    if (!(run > 0)) throw new Error(`The map's ${PREFIX}run_speed must be a number above 0.`);
    const given = fields.filter(isOneOf(JUMP_FIELDS.concat('body')));
    /** @type {Line[]} */
    const lines = [];
    for (const side of [1, -1]) {
      for (const [name, time] of Object.entries({ held: 1e6, tapped: 0 })) {
        const { frames } = post('/jump', given,
          { level, origin, horizontal_speed: side * run, release: { time } });
        lines.push({ name: side > 0 ? name : '', points: frames });
      }
    }
    draw(map, 'Show jump', lines);
  }

  /**
   * The action "Clear" removes the overlay layer.
   * @param {TileMap} map
   */
  function clear(map) {
    if (overlaysIn(map).length) map.macro('Clear arcd\'s layer', () => removeOverlays(map));
  }

  /** @type {[string, string, (map: TileMap) => void][]} */
  const ACTIONS = [
    ['ArcdCheckReach', 'Check reach', checkReach],
    ['ArcdShowJump', 'Show jump', showJump],
    ['ArcdClear', 'Clear', clear],
  ];

  for (const [id, text, handler] of ACTIONS) {
    tiled.registerAction(id, () => {
      try {
        const asset = tiled.activeAsset;
        if (!asset || !asset.isTileMap) throw new Error('Open a map first.');
        handler(/** @type {TileMap} */ (asset));
      } catch (error) {
        // Qt reads a message that starts with <p> as HTML, so the text has to be escaped.
        const message = /** @type {Error} */ (error).message;
        tiled.alert(`<p>${message.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</p>`, 'arcd');
      }
    }).text = `arcd: ${text}`;
  }
  tiled.extendMenu('Map', [{ separator: true }, ...ACTIONS.map(([action]) => ({ action }))]);
})();
