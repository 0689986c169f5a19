import { issueMessage, MAX_ISSUES } from '../../../contracts/issues';
import type { Message } from '../../../contracts/message';
import { ENDPOINTS } from '../plugins/contracts';

export interface BodyFault {
  path: PropertyKey[];
  message: string;
  detail: Message;
}

/** The first faults that a route's schema finds in a body. */
export function faultsOf({ method, url, text }: { method: string; url?: string; text: string }): BodyFault[] {
  const schema = ENDPOINTS.find(({ endpoint }) => endpoint.method === method && `/api${endpoint.path}` === url)
    ?.endpoint.body;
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
