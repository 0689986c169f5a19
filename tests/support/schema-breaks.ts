// Which differences between two JSON Schemas refuse, or read otherwise, a value that was accepted before.
import { isDeepStrictEqual } from 'node:util';

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];
/** Any change counts, except that the rule is dropped. */
const EXACT = ['pattern', 'format', 'multipleOf', 'uniqueItems', 'allOf', 'not', '$ref'];
const NESTED = ['items', 'additionalProperties', 'propertyNames'];

const branchesOf = (schema) =>
  (schema.anyOf ?? schema.oneOf)?.flatMap(branchesOf) ??
  (Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : [schema]);
const valuesOf = (schema) => ('const' in schema ? [schema.const] : schema.enum);

function breaksOfOne(before, now, path) {
  const breaks = [];
  const check = (broken, what) => broken && breaks.push(`${path} ${what}`);
  const within = (old, next, name) => breaks.push(...schemaBreaks(old, next, `${path}${name}`));

  check(
    now.type && now.type !== before.type && !(before.type === 'integer' && now.type === 'number'),
    `is a ${now.type}`,
  );
  const old = valuesOf(before);
  const allowed = valuesOf(now);
  check(allowed && (!old || old.some((value) => !allowed.includes(value))), `takes only ${allowed}`);
  for (const key of LOWER_BOUNDS) check(now[key] > (before[key] ?? -Infinity), `has the ${key} ${now[key]}`);
  for (const key of UPPER_BOUNDS) check(now[key] < (before[key] ?? Infinity), `has the ${key} ${now[key]}`);
  for (const key of EXACT) check(key in now && !isDeepStrictEqual(now[key], before[key]), `has another ${key}`);
  for (const name of now.required ?? []) check(!before.required?.includes(name), `requires ${name}`);
  for (const key of NESTED) within(before[key] ?? true, now[key] ?? true, `.${key}`);
  now.prefixItems?.forEach((item, at) => within(before.prefixItems?.[at] ?? true, item, `[${at}]`));
  for (const group of ['properties', '$defs'])
    for (const [name, schema] of Object.entries(before[group] ?? {}))
      within(schema, now[group]?.[name] ?? false, `.${name}`);
  return breaks;
}

export function schemaBreaks(before, now, path = '') {
  if (before === false || now === true) return [];
  if (now === false) return [`${path} is gone`];
  const old = before === true ? {} : before;
  const breaks = branchesOf(old).flatMap(
    (branch) =>
      branchesOf(now)
        .map((candidate) => breaksOfOne(branch, candidate, path))
        .toSorted((a, b) => a.length - b.length)[0],
  );
  return 'default' in old && !isDeepStrictEqual(old.default, now.default)
    ? [...breaks, `${path} has another default`]
    : breaks;
}
