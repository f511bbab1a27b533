// Generates the request types in api/client/client.d.ts, between that file's two marker comments.
import { descriptionOf, replacedFieldsOf, typePrefixOf, wrap } from './tables.js';

/** @import { Field, Route, Tables } from './tables.js' */

const GENERATED_SECTION = /(?<=^\/\/ Start of the generated types\b[^\n]*\n).*(?=^\/\/ End of the)/ms;

/**
 * The TypeScript types to use instead of generated ones. The key is the name of a field's schema,
 * or the name of the field if it has no named schema.
 * @type {Record<string, string>}
 */
const TYPE_OVERRIDES = {
  Point: 'PointLike',
  Offset: 'PointLike',
  Point3: 'VectorLike',
  Vector: 'VectorLike',
  Velocity: 'VectorLike',
  Size: 'SizeLike',
  Place: 'Place',
  LevelInput: 'Level | LevelShapes | GridLevel',
  Legend: 'Legend',
  EngineName: 'string',
  // An imported JSON file has the type string where it has a choice.
  directions: '\'horizontal\' | \'eight\' | AnyString',
  frame_times: 'readonly number[]',
  level: 'string | number',
  solid: 'string | readonly string[]',
  one_way: 'string | readonly string[]',
  hazard: 'string | readonly string[]',
  ladder: 'string | readonly string[]',
  markers: 'string | readonly string[]',
};

/**
 * Returns `text` as a doc comment within 100 columns, or an empty string if there is no text.
 * @type {(text: string | undefined, indent: string) => string}
 */
function formatComment(text, indent) {
  if (!text) return '';
  if (indent.length + text.length <= 93) return `${indent}/** ${text} */\n`;
  const lines = wrap(text, 97 - indent.length).map((line) => `${indent} * ${line}\n`);
  return `${indent}/**\n${lines.join('')}${indent} */\n`;
}

/** @type {(field: Field) => string} */
const unionOf = ({ choices = [] }) => choices.map((choice) => `'${choice}'`).join(' | ');

/**
 * Returns the body of an object type, with its braces and a comment on each member.
 * @type {(fields: Field[], indent: string) => string}
 */
function formatMembers(fields, indent) {
  const inner = `${indent}  `;
  const lines = fields.map((field) =>
    `${formatComment(descriptionOf(field), inner)}${inner}${field.name}${
      field.required ? '' : '?'}: ${typeOf(field, inner)};\n`);
  return `{\n${lines.join('')}${indent}}`;
}

/**
 * Returns the TypeScript type of a field.
 * @type {(field: Field, indent: string) => string}
 */
function typeOf(field, indent) {
  // A field that is overridden by its name is a text, and other fields may have the same name.
  const key = field.typeName ?? (field.type === 'boolean' ? '' : field.name);
  const name = TYPE_OVERRIDES[key] ?? field.typeName;
  if (name) return name;
  if (field.item?.typeName && field.allowsSingleItem) {
    const { typeName } = field.item;
    return `${typeName === 'Place' ? 'string' : typeName} | readonly ${typeName}[]`;
  }
  if (field.item) return `readonly ${typeOf(field.item, indent)}[]`;
  if (field.choices) return `${field.type === 'boolean' ? 'boolean | ' : ''}${unionOf(field)}`;
  if (!field.members) return { time: 'Time', integer: 'number' }[String(field.type)] ?? field.type;
  const first = field.shorthand === 'first' ? `${typeOf(field.members[0], indent)} | ` : '';
  return first + formatMembers(field.members, indent);
}

/**
 * Returns a declaration for each named choice or object type among the fields, at any depth.
 * @type {(fields: Field[]) => string[]}
 */
const declareNamedTypes = (fields) => fields.flatMap((field) => {
  const { typeName, choices, members = [] } = field.item ?? field;
  if (typeName && TYPE_OVERRIDES[typeName]) return [];
  const declaration = choices
    ? `export type ${typeName} = ${wrap(unionOf(field), 66).join('\n  ')};\n`
    : `export interface ${typeName} ${formatMembers(members, '')}\n`;
  return [...typeName ? [declaration] : [], ...declareNamedTypes(members)];
});

/**
 * Returns `text`, the contents of client.d.ts, with its request types regenerated. Their
 * descriptions come from `openApi`, the text of the OpenAPI document. Throws if the marker comments
 * are missing.
 * @type {(text: string, tables: Tables, openApi: string) => string}
 */
export function generateClient(text, { common, routes }, openApi) {
  const { schemas } = JSON.parse(openApi).components;
  /** @type {(name: string, base: string, fields: Field[]) => string} */
  const declareInterface = (name, base, fields) => `${formatComment(schemas[name]?.description, '')
  }export interface ${name}${base && ` extends ${base}`} ${formatMembers(fields, '')}\n`;
  /** @type {(route: Route) => string} */
  const baseOf = (route) => {
    const replaced = replacedFieldsOf(route, common).filter((name) => name !== 'format');
    if (!replaced.length) return route.isSolver ? 'CommonRequest' : '';
    return `Omit<CommonRequest, ${replaced.map((name) => `'${name}'`).join(' | ')}>`;
  };

  const parts = [
    // `format` is left out, because the client has separate methods for formats other than JSON.
    declareInterface('CommonRequest', '', common.filter(({ name }) => name !== 'format')),
    ...routes.filter(({ fields }) => fields.length).flatMap((route) => [
      ...declareNamedTypes(route.fields),
      route.hasBodyFields
        ? declareInterface(`${typePrefixOf(route)}Request`, baseOf(route),
            route.fields.filter(({ name }) => name !== 'format'))
        : declareInterface(`${typePrefixOf(route)}Options`, 'CallOptions', route.fields),
    ]),
  ];
  if (!GENERATED_SECTION.test(text)) throw new Error('client.d.ts has lost its marks');
  return text.replace(GENERATED_SECTION, () => `\n${[...new Set(parts)].join('\n')}\n`);
}
