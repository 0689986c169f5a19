import { z } from 'zod';
import type { KeyScope, Scope } from '../access';

/** Some tools write UUIDs in capitals. */
export const idSchema = z.uuid().toLowerCase();

/** One route under `/api`. The server validates by it and the browser's client is typed by it. */
export interface Endpoint {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  path: string;
  /** Anyone, any signed-in user, or a member of a company who holds this scope. */
  access: 'public' | 'session' | Scope;
  /** What an API key needs for a `modelW` endpoint. Without it, a key needs every scope, since the call may do anything. */
  keyScope?: KeyScope;
  params?: z.ZodType;
  query?: z.ZodType;
  body?: z.ZodType;
  /** For a body that may be larger than most. */
  maxBodyBytes?: number;
  response: z.ZodType;
}

type InputPart = 'params' | 'query' | 'body';
export type EndpointInput<E extends Endpoint> = { [P in InputPart & keyof E]: z.input<E[P]> };
export type ParsedInput<E extends Endpoint> = { [P in InputPart & keyof E]: z.output<E[P]> };
export type EndpointResult<E extends Endpoint> = z.output<E['response']>;

export function defineEndpoint<const E extends Endpoint>(endpoint: E): E {
  return endpoint;
}
