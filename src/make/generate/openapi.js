// Generates the request schemas in api/openapi.json. The paths, the reply schemas and the
// description of each named schema are edited in that file itself, and are preserved.
import { replacedFieldsOf, typePrefixOf, wrap } from './tables.js';

/** @import { Field, Route, Tables } from './tables.js' */
/** @typedef {Record<string, any>} Node */

const MAX_LINE_WIDTH = 120;
const MAX_BATCH_ITEMS = 1000;

/** @type {(name: string) => Node} */
const reference = (name) => ({ $ref: `#/components/schemas/${name}` });

/**
 * Returns a field's JSON Schema `type`, or undefined if it accepts any value.
 * @type {(field: Field) => string | string[] | undefined}
 */
function jsonTypeOf({ type, shorthand, allowsSingleItem, choices }) {
  if (allowsSingleItem || shorthand === 'place') return ['object', 'array', 'string'];
  if (shorthand) return ['object', shorthand === 'array' ? 'array' : 'string'];
  if (type === 'boolean' && choices) return ['boolean', 'string'];
  if (type === 'time') return ['number', 'string'];
  return type === 'ignored' ? undefined : { choice: 'string', list: 'array' }[String(type)] ?? type;
}

/** @type {(fields: Field[], schemas: Node) => Node} */
function objectSchemaOf(fields, schemas) {
  const required = fields.filter((field) => field.required).map(({ name }) => name);
  return {
    required: required.length ? required : undefined,
    properties: Object.fromEntries(fields.map((field) => [field.name, schemaOf(field, schemas)])),
  };
}

/**
 * Adds or replaces a named schema, and keeps the description that it already has.
 * @type {(schemas: Node, name: string, schema: Node) => void}
 */
function defineSchema(schemas, name, { type, ...rest }) {
  schemas[name] = { type, description: schemas[name]?.description, ...rest };
}

/**
 * Returns the schema of a field. A named type is defined in `schemas`, and is referred to by $ref.
 * @type {(field: Field, schemas: Node) => Node}
 */
export function schemaOf(field, schemas) {
  const { item, members, sign, maximum } = field;
  if (field.typeName && field.type === 'object' && !members) {
    // No field table describes this type, so its schema is written by hand.
    return { ...reference(field.typeName), description: field.about };
  }
  const count = field.shorthand === 'array' ? members?.length : undefined;
  const schema = {
    type: jsonTypeOf(field),
    pattern: field.type === 'time' ? '^[0-9.]+f$' : undefined,
    enum: field.type === 'boolean'
      ? field.choices && [false, true, ...field.choices]
      : field.choices,
    minimum: sign === 'not negative' ? 0 : undefined,
    exclusiveMinimum: sign === 'positive' ? 0 : undefined,
    not: sign === 'not zero' ? { const: 0 } : undefined,
    maximum: item ? undefined : maximum,
    exclusiveMaximum: field.exclusiveMaximum,
    default: field.default,
    ...members && objectSchemaOf(members, schemas),
    items: item ? schemaOf(item, schemas) : count && { type: 'number' },
    minItems: count && Math.min(count, 2),
    maxItems: item ? maximum : count,
  };
  if (field.typeName) defineSchema(schemas, field.typeName, schema);
  return {
    ...field.typeName ? reference(field.typeName) : schema,
    'description': field.about,
    'x-alias': field.alias,
  };
}

/**
 * Defines the schemas of a route's request body and of its batch form.
 * @type {(route: Route, common: Field[], schemas: Node) => void}
 */
function defineRequest(route, common, schemas) {
  const typePrefix = typePrefixOf(route);
  const { required, properties } = objectSchemaOf(route.fields, schemas);
  // A schema cannot loosen what it inherits. A route with its own version of a common field
  // therefore has copies of the other common fields.
  const replacesCommon = replacedFieldsOf(route, common).length > 0;
  for (const { name } of replacesCommon ? common : []) {
    properties[name] ??= schemas.CommonRequest.properties[name];
  }
  const allOf = route.isSolver && !replacesCommon ? [reference('CommonRequest')] : undefined;
  const request = { type: 'object', allOf, properties };
  defineSchema(schemas, `${typePrefix}Request`, { ...request, required });
  // In a batch, a required field may be in the defaults or in the item. Both therefore use a copy
  // of the schema that requires nothing.
  if (required) defineSchema(schemas, `${typePrefix}Fields`, request);
  const itemSchema = reference(typePrefix + (required ? 'Fields' : 'Request'));
  defineSchema(schemas, `${typePrefix}Batch`, {
    type: 'object',
    description: 'A batch. An item takes each field that it lacks, whole, from the defaults.',
    required: ['items'],
    properties: {
      defaults: itemSchema,
      items: { type: 'array', items: itemSchema, maxItems: MAX_BATCH_ITEMS },
    },
  });
}

/**
 * Formats a value as JSON on one line.
 * @type {(value: unknown) => string}
 */
function formatInline(value) {
  if (typeof value !== 'object' || !value) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(formatInline).join(', ')}]`;
  return `{${Object.entries(value).map(([key, child]) =>
    `${formatInline(key)}: ${formatInline(child)}`).join(', ')}}`;
}

/**
 * Formats a value as JSON, on one line if it fits and otherwise on several. `prefix` is the key
 * that comes before the value.
 * @type {(value: any, indent: string, prefix: string) => string}
 */
export function formatJson(value, indent, prefix) {
  const line = indent + prefix + formatInline(value);
  if (line.length < MAX_LINE_WIDTH || typeof value !== 'object') return line;
  const inner = `${indent}  `;
  if (!Array.isArray(value)) {
    const lines = Object.entries(value).map(([key, child]) =>
      formatJson(child, inner, `${formatInline(key)}: `));
    return `${indent}${prefix}{\n${lines.join(',\n')}\n${indent}}`;
  }
  const lines = typeof value[0] === 'object'
    ? value.map((child) => formatJson(child, inner, '')).join(',\n')
    : inner + wrap(formatInline(value).slice(1, -1), MAX_LINE_WIDTH - inner.length)
      .join(`\n${inner}`);
  return `${indent}${prefix}[\n${lines}\n${indent}]`;
}

/**
 * Returns `text`, the OpenAPI document, with its version and request schemas regenerated. Throws if
 * the document's methods for a route differ from the route table's.
 * @type {(text: string, tables: Tables) => string}
 */
export function generateOpenApi(text, { version, common, routes }) {
  const api = JSON.parse(text);
  const { schemas } = api.components;
  api.info.version = version;
  defineSchema(schemas, 'CommonRequest', { type: 'object', ...objectSchemaOf(common, schemas) });
  for (const route of routes) {
    const { get, post } = api.paths[route.path] ?? {};
    if (route.get !== !!get || route.post !== !!post) {
      throw new Error(`api/openapi.json does not have the methods of ${route.path}`);
    }
    if (route.hasBodyFields) {
      defineRequest(route, common, schemas);
    } else if (route.fields.length) {
      post.parameters = route.fields.map((field) => {
        const { description, ...schema } = schemaOf(field, schemas);
        const value = field.type === 'object'
          ? { content: { 'application/json': { schema } } }
          : { schema };
        return { name: field.name, in: 'query', description, ...value };
      });
    }
  }
  return `${formatJson(JSON.parse(JSON.stringify(api)), '', '')}\n`;
}
