// Holds Plinth's queries, and the stand-in's small schema, to the Admin schema that Shopify publishes.
import { isEnumType, isRequiredArgument, NoDeprecatedCustomRule, parse, specifiedRules, validate } from 'graphql';
import { beforeAll, describe, expect, it } from 'vitest';
import { SCHEMA_VERSION } from '../../../scripts/shopify-schema.js';
import * as operations from '../../../src/plugins/shopify/server/operations';
import { hasPublishedSchema, publishedSchema, SCHEMA } from '../../support/shopify/schema';

const OPERATIONS = Object.entries(operations).filter(([, { document }]) => document);

/** How a field, an argument or an input of the stand-in differs from the real one. */
function differences(path, ours, theirs) {
  if (!theirs) return [`${path} does not exist`];
  if (String(ours.type) !== String(theirs.type)) return [`${path} is ${theirs.type}`];
  if (theirs.deprecationReason) return [`${path} is deprecated`];
  const membersOf = (of) => of.args ?? (isEnumType(of) ? of.getValues() : Object.values(of.getFields?.() ?? {}));
  const mine = membersOf(ours);
  const real = membersOf(theirs);
  const takesInput = ours.args || ours.constructor.name === 'GraphQLInputObjectType';
  const missing = takesInput
    ? real.filter((each) => isRequiredArgument(each) && !mine.some(({ name }) => name === each.name))
    : [];
  const strayInterfaces = (ours.getInterfaces?.() ?? []).filter(
    ({ name }) => !theirs.getInterfaces().some((each) => each.name === name),
  );
  return [
    ...missing.map(({ name }) => `${path} needs ${name}`),
    ...strayInterfaces.map(({ name }) => `${path} is no ${name}`),
    ...mine.flatMap((each) =>
      differences(
        `${path}.${each.name}`,
        each,
        real.find(({ name }) => name === each.name),
      ),
    ),
  ];
}

describe.skipIf(!hasPublishedSchema)("by Shopify's published schema", () => {
  let published;
  beforeAll(() => void (published = publishedSchema()));
  const faultsOf = (document) =>
    validate(published, parse(document), [...specifiedRules, NoDeprecatedCustomRule]).map(String);

  it.each(OPERATIONS)('%s is valid, and uses nothing deprecated', (_, { document }) => {
    expect(operations.API_VERSION).toBe(SCHEMA_VERSION);
    expect(faultsOf(document)).toEqual([]);
  });

  it('a wrong query is told from a right one', () => {
    expect(faultsOf('{ products(first: 1) { nodes { images(first: 1) { nodes { id } } price } } }')).toHaveLength(2);
    expect(differences('Shop', SCHEMA.getType('Shop'), published.getType('Domain'))).toHaveLength(3);
  });

  it('the stand-in has only types, fields and arguments that Shopify has', () => {
    const types = Object.values(SCHEMA.getTypeMap()).filter(({ name }) => !name.startsWith('__'));
    expect(types.length).toBeGreaterThan(40);
    expect(types.flatMap((type) => differences(type.name, type, published.getType(type.name)))).toEqual([]);
  });
});
