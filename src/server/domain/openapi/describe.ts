// The OpenAPI description, from the declarations that validate each call.
import { basename } from 'node:path';
import { z } from 'zod';
import { messageFields } from '../../../contracts/message';
import { Features } from '../../platform/features';
import { ENDPOINTS, type DeclaredEndpoint } from '../../platform/plugins/contracts';

const SOURCES = import.meta.glob<string>(
  ['../../../contracts/api/*.ts', '../../../plugins/*/{contract,contract/*}.ts'],
  { eager: true, query: '?raw', import: 'default' },
);

/** The comment above an endpoint's declaration. */
function commentOn(name: string, source: string): string | undefined {
  const before = source.slice(0, source.indexOf(`export const ${name} =`)).trimEnd();
  if (!before.endsWith('*/')) return undefined;
  return before
    .slice(before.lastIndexOf('/**') + 3, -2)
    .replace(/\s*\n\s*\*?\s*/g, ' ')
    .trim();
}

const failureSchema = z.object({
  ...messageFields,
  fields: z.record(z.string(), z.string()).optional().describe('What is wrong with each input that is at fault'),
  requestId: z.string().optional().describe("Finds a fault of the server in the server's log"),
});

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.JSONSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return rest;
}

const asJson = (schema: object): object => ({ content: { 'application/json': { schema } } });

function parameters(schema: z.ZodType | undefined, place: 'path' | 'query'): object[] {
  const { properties = {}, required = [] } = schema ? jsonSchema(schema, 'input') : {};
  return Object.entries(properties).map(([name, each]) => ({
    name,
    in: place,
    required: place === 'path' || required.includes(name),
    schema: each,
  }));
}

function operation({ name, endpoint, file, plugin }: DeclaredEndpoint): object {
  const { access, params, query, body, response } = endpoint;
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return {
    operationId: name,
    summary: words[0]!.toUpperCase() + words.slice(1),
    description: commentOn(name, SOURCES[`../../../${file}`]!),
    tags: [plugin ?? basename(file, '.ts')],
    security: access === 'public' ? [] : [{ idToken: access === 'session' ? [] : [access] }],
    parameters: [...parameters(params, 'path'), ...parameters(query, 'query')],
    requestBody: body && { required: !body.safeParse(undefined).success, ...asJson(jsonSchema(body, 'input')) },
    responses: {
      200: { description: 'Done', ...asJson(jsonSchema(response, 'output')) },
      default: { $ref: '#/components/responses/Failure' },
    },
  };
}

export function describeApi(version: string, features: Features): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const declared of ENDPOINTS.filter(({ plugin }) => features.isOn(plugin))) {
    const { path, method } = declared.endpoint;
    (paths[path.replace(/:(\w+)/g, '{$1}')] ??= {})[method.toLowerCase()] = operation(declared);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Plinth', version },
    servers: [{ url: '/api' }],
    paths,
    components: {
      securitySchemes: {
        idToken: {
          type: 'http',
          scheme: 'bearer',
          bearerFormat: 'JWT',
          description:
            'An ID token of the user pool that GET /config names. An operation lists the scope that it needs.',
        },
      },
      responses: {
        Failure: { description: 'The cause', ...asJson(jsonSchema(failureSchema, 'output')) },
      },
    },
  };
}
