// Decides whether two level files of the same name are versions of one level. Different games often
// use the same names, such as level1.tmx.
import { baseName, foldCase, kindOf, parseJson, withoutCopySuffix } from './files.js';

/**
 * What usually stays the same when a map is edited.
 * @typedef {{ size: string, tilesets: string[], layers: string[] }} MapTraits
 */

const SIZE_NAMES = ['width', 'height', 'tilewidth', 'tileheight'];

/**
 * Returns the name of a tileset, or that of its file without folder and extension.
 * @param {unknown} name
 */
const tilesetName = (name) => foldCase(baseName(String(name)).replace(/\.\w+$/, ''));

/** @type {(text: string) => MapTraits} */
function traitsOfXml(text) {
  /** @type {(tags: string, attributes: string) => string[]} */
  const valuesOf = (tags, attributes) =>
    [...text.matchAll(new RegExp(`<(?:${tags})(?=\\s)[^<>]*?\\s(?:${attributes})="([^"]*)"`, 'g'))]
      .map(([, value]) => value);
  return {
    size: String(SIZE_NAMES.map((name) => valuesOf('map', name)[0])),
    tilesets: valuesOf('tileset', 'source|name').map(tilesetName),
    layers: valuesOf('layer|objectgroup|imagelayer|group', 'name'),
  };
}

/** @type {(value: unknown) => any[]} */
const itemsOf = (value) => (Array.isArray(value) ? value.filter(Boolean) : []);

/**
 * Returns the traits of a Tiled map in JSON, or of an LDtk project.
 * @type {(file: any) => MapTraits}
 */
function traitsOfJson(file) {
  const { tilesets, layers } = file.defs ?? file;
  return {
    size: String(file.defaultGridSize ?? SIZE_NAMES.map((name) => file[name])),
    tilesets: itemsOf(tilesets).map((set) => tilesetName(set.source ?? set.name ?? set.identifier)),
    layers: itemsOf(layers).map((layer) => layer.name ?? layer.identifier),
  };
}

/** @type {(a: string[], b: string[]) => boolean} */
const shareHalf = (a, b) =>
  2 * a.filter((name) => b.includes(name)).length >= Math.min(a.length, b.length);

/**
 * Returns whether a dropped map or LDtk project is a version of an open one of the same name. An
 * LDtk project has an id that says so. Otherwise two of its size, tilesets and layers must agree,
 * or all three if the names differ in letter case.
 * @type {(open: [path: string, text: string], dropped: [path: string, text: string]) => boolean}
 */
export function isVersionOf(open, dropped) {
  const texts = [open[1], dropped[1]].map((text) => text.trimStart());
  const trees = texts.map(parseJson);
  // A damaged file is taken for a version, so that the service can say what is wrong with it.
  if (texts.some((text, i) => !kindOf(text) || (!trees[i] && !text.startsWith('<')))) return true;
  if (trees.every((tree) => tree?.iid)) return trees[0].iid === trees[1].iid;
  const [a, b] = trees.map((tree, i) => (tree ? traitsOfJson(tree) : traitsOfXml(texts[i])));
  const signs
    = [a.size === b.size, shareHalf(a.tilesets, b.tilesets), shareHalf(a.layers, b.layers)];
  const [name, other] = [open, dropped].map(([path]) => withoutCopySuffix(baseName(path)));
  return signs.filter(Boolean).length >= (name === other ? 2 : 3);
}
