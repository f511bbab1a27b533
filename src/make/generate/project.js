// Generates api/arcd.schema.json, the JSON Schema of the project file of `arcd check`. What is
// inside `character`, `import` and `reach` comes from the field tables of /level and /reach. The
// file's own members are described here, and tests/cli/check-schema.test.js compares them with
// those that the command takes.
import { formatJson, schemaOf } from './openapi.js';

/** @import { Field, Tables } from './tables.js' */
/** @typedef {Record<string, any>} Node */

const MAX_PATTERNS = 1000;
const MAX_PATTERN_LENGTH = 1024;
const MAX_FAIL_ON = 16;

/** The fields of /reach that the command supplies itself. */
const SUPPLIED_FIELDS = ['character', 'level', 'format'];

/** @type {(name: string) => Node} */
const reference = (name) => ({ $ref: `#/$defs/${name}` });

/** @type {(members: Field[]) => Field} */
const objectField = (members) =>
  ({ name: '', type: 'object', required: false, allowsSingleItem: false, members });

/**
 * Returns the schema of a list whose only item may also stand alone.
 * @type {(item: Node, limits: Node) => Node}
 */
const oneOrMany = (item, limits) => ({ anyOf: [item, { type: 'array', items: item, ...limits }] });

/**
 * Returns the schema of an object in an override, where every member may be left out or be null.
 * That holds at any depth, except inside lists and places, which are replaced whole.
 * @type {(field: Field, schemas: Node) => Node}
 */
function patchSchemaOf(field, schemas) {
  const { members, shorthand } = field;
  if (!members || shorthand === 'place') return schemaOf(field, schemas);
  return {
    ...schemaOf({ ...field, typeName: undefined }, schemas),
    required: undefined,
    properties: Object.fromEntries(members.map((member) => {
      const { description, ...schema } = patchSchemaOf(member, schemas);
      return [member.name, { description, anyOf: [schema, { type: 'null' }] }];
    })),
  };
}

/**
 * Adapts one value of an OpenAPI schema, as a replacer for JSON.stringify. References point into
 * this file, and objects are closed, so that an editor marks a mistyped member.
 * @type {(key: string, value: any) => unknown}
 */
function adaptValue(key, value) {
  if (key === 'x-alias') return undefined;
  if (key === '$ref') return value.replace('#/components/schemas/', '#/$defs/');
  return value?.type && value.properties ? { ...value, additionalProperties: false } : value;
}

/**
 * Returns the members that the project file and each of its overrides have in common.
 * @type {(tables: Tables, describe: (field: Field) => Node) => Node}
 */
function settingsOf({ routes }, describe) {
  /** @type {(path: string) => Field[]} */
  const fieldsOf = (path) => routes.find((route) => route.path === path)?.fields ?? [];
  const reachFields = fieldsOf('/reach');
  const character = reachFields.find(({ name }) => name === 'character');
  if (!character) throw new Error('/reach has no field character');
  return {
    character: {
      description: 'How the player jumps and runs, or the path of a JSON file that says so.',
      anyOf: [reference('Path'), describe({ ...character, about: undefined })],
    },
    import: {
      ...describe(objectField(fieldsOf('/level'))),
      description: 'The options of /level, with which each level is imported.',
    },
    reach: {
      ...describe(objectField(reachFields.filter(({ name }) => !SUPPLIED_FIELDS.includes(name)))),
      description: 'The fields of /reach, with which each level is searched.',
    },
    fail_on: {
      description: 'What makes a level fail. The default is ["incomplete"].',
      ...oneOrMany({ enum: ['incomplete', 'trap'] }, { maxItems: MAX_FAIL_ON }),
    },
  };
}

/**
 * Returns the text of api/arcd.schema.json.
 * @type {(tables: Tables) => string}
 */
export function generateProjectSchema(tables) {
  /** @type {Node} */
  const schemas = {
    Path: { type: 'string', minLength: 1, maxLength: MAX_PATTERN_LENGTH },
    Legend: { type: 'object', additionalProperties: { type: 'string' } },
  };
  const schema = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: 'arcd project file',
    description: 'The levels of a game, and how `arcd check` checks them.',
    type: 'object',
    required: ['levels', 'character'],
    properties: {
      $schema: { description: 'The address of this schema, for editors. arcd ignores it.' },
      levels: {
        description: 'The files to check, as paths or glob patterns relative to this file.',
        ...oneOrMany(reference('Path'), { minItems: 1, maxItems: MAX_PATTERNS }),
      },
      skip: {
        description: 'The levels to leave out. FILE#LEVEL names one level of an LDtk project.',
        ...oneOrMany(reference('Path'), { maxItems: MAX_PATTERNS }),
      },
      ...settingsOf(tables, (field) => schemaOf(field, schemas)),
      overrides: {
        description: 'Changes to the settings for some levels, which are named as in `skip`.',
        type: 'object',
        maxProperties: MAX_PATTERNS,
        propertyNames: reference('Path'),
        additionalProperties: {
          type: 'object',
          properties: settingsOf(tables, (field) => patchSchemaOf(field, schemas)),
        },
      },
    },
    $defs: schemas,
  };
  return `${formatJson(JSON.parse(JSON.stringify(schema, adaptValue)), '', '')}\n`;
}
