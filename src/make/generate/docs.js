// Generates the field tables in the docs. A page asks for a table with a marker line such as
//
//     <!-- fields of /jump: hold_time release -->
//
// and the table is written below that line. The owner of the fields, here /jump, is a route, `every
// solver` or the name of a schema. A marker that lists no names gets all of the owner's fields that
// no other marker lists.
import { membersOf, descriptionOf } from './tables.js';

/** @import { Field, Tables } from './tables.js' */

/** Matches a marker line and the table below it. The groups are the owner and the field names. */
const TABLE_PATTERN = /^<!-- fields of ([^:\n]+?)(?:: (.*))? -->\n(?:\|.*\n)*/gm;

/**
 * Returns the Markdown row of a field, and a row for each of its members that has a description.
 * The members of a named type are left to that type's own table.
 * @type {(field: Field, prefix?: string) => string[]}
 */
function tableRowsOf(field, prefix = '') {
  const name = prefix + field.name;
  const members = (field.item ?? field).typeName ? [] : membersOf(field);
  const names = `{${members.map((member) => member.name).join(', ')}}`;
  const shape = members.length ? ` \`${field.item ? `[${names}]` : names}\`` : '';
  const alias = field.alias ? `, or \`${field.alias}\`` : '';
  return [
    `| \`${name}\`${shape}${alias} | ${descriptionOf(field)} |\n`,
    ...members.filter(({ about }) => about).flatMap((member) =>
      tableRowsOf(member, `${name}${field.item ? '.N' : ''}.`)),
  ];
}

/**
 * Returns [type name, described members] for each named type among the fields, at any depth.
 * @type {(fields: Field[]) => [string, Field[]][]}
 */
const findNamedObjects = (fields) => fields.flatMap((field) => {
  const { typeName, members = [] } = field.item ?? field;
  /** @type {[string, Field[]][]} */
  const entry = typeName ? [[typeName, members.filter(({ about }) => about)]] : [];
  return [...entry, ...findNamedObjects(members)];
});

/**
 * Takes the pages as { path: text }, and returns them with every field table regenerated. Throws if
 * a marker names an unknown owner or field, or if a route has no marker for its remaining fields.
 * @type {(pages: Record<string, string>, tables: Tables) => Record<string, string>}
 */
export function generateDocs(pages, { common, routes }) {
  const requests = new Map(routes.map(({ path, fields }) => [path, fields]))
    .set('every solver', common);
  const owners = new Map([...requests, ...findNamedObjects([...requests.values()].flat())]);
  const markers = Object.values(pages).flatMap((page) => [...page.matchAll(TABLE_PATTERN)]);

  /** @type {(owner: string, names?: string) => Field[]} */
  function selectFields(owner, names) {
    const fields = owners.get(owner);
    if (!fields) throw new Error(`the docs ask for the fields of ${owner}, which is not known`);
    const listedElsewhere = markers.flatMap((marker) =>
      (marker[1] === owner && marker[2]?.split(' ')) || []);
    return names?.split(' ').map((wanted) => {
      const field = fields.find(({ name }) => name === wanted);
      if (!field) throw new Error(`the docs ask for ${wanted}, which ${owner} does not have`);
      return field;
    }) ?? fields.filter(({ name }) => !listedElsewhere.includes(name));
  }

  for (const [owner, fields] of requests) {
    if (fields.length && !markers.some((marker) => marker[1] === owner && !marker[2])) {
      throw new Error(`no page of the docs has the fields of ${owner}`);
    }
  }
  return Object.fromEntries(Object.entries(pages).map(([name, page]) => [
    name,
    page.replace(TABLE_PATTERN, (marker, owner, names) =>
      `${marker.split('\n')[0]}\n| field | meaning |\n| --- | --- |\n${
        selectFields(owner, names).flatMap((field) => tableRowsOf(field)).join('')}`),
  ]));
}
