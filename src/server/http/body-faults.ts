import type { Endpoint } from '../../contracts/api/endpoint';
import { issueMessage, MAX_ISSUES } from '../../contracts/issues';
import type { Message } from '../../contracts/message';

export interface BodyFault {
  path: PropertyKey[];
  message: string;
  detail: Message;
}

const CONTRACTS = import.meta.glob<Record<string, Partial<Endpoint>>>('../../contracts/api/*.ts', { eager: true });
const DECLARED = Object.values(CONTRACTS).flatMap((exported) => Object.values(exported));

/** The first faults that a route's schema finds in a body. */
export function faultsOf({ method, url, text }: { method: string; url?: string; text: string }): BodyFault[] {
  const schema = DECLARED.find((each) => each.method === method && `/api${each.path}` === url)?.body;
  let body: unknown;
  try {
    body = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    // Fastify's parser reports invalid JSON.
    return [];
  }
  const issues = schema?.safeParse(body).error?.issues ?? [];
  return issues
    .slice(0, MAX_ISSUES)
    .map((issue) => ({ path: issue.path, message: issue.message, detail: issueMessage(issue) }));
}
