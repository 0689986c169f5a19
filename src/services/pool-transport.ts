import type { CognitoUserPool } from 'amazon-cognito-identity-js';
import axios from 'axios';
import { MessageError, messageSchema, type Message } from '../contracts/message';
import type { Translator } from './i18n';

/** Cognito's client tells errors apart by `code`, and forms do by `name`. */
class PoolRefusal extends MessageError {
  constructor(
    readonly code: string,
    detail: Message,
  ) {
    super(detail);
    this.name = code;
  }
}

/**
 * Replaces how Cognito's client sends its requests. Its own way keeps only a refusal's name and text,
 * and drops the embedded pool's `errorDetail`, by which the workbench translates it.
 */
export function keepErrorDetails(pool: CognitoUserPool, endpoint: string, i18n: Translator): void {
  async function send(operation: string, params: object): Promise<object> {
    const headers = {
      'Content-Type': 'application/x-amz-json-1.1',
      'X-Amz-Target': `AWSCognitoIdentityProviderService.${operation}`,
    };
    const { status, data } = await axios
      .post<Record<string, unknown>>(endpoint, JSON.stringify(params), { headers, validateStatus: null })
      .catch(() => Promise.reject(i18n.error('error.unreachable')));
    if (status === 200) return data;
    const detail = messageSchema.safeParse(data?.errorDetail).data;
    // A proxy answers in a form of its own.
    throw detail ? new PoolRefusal(String(data['__type']), detail) : i18n.error('error.status', { status });
  }

  // The library's types leave out `client`, which all of a pool's users share.
  Object.assign((pool as CognitoUserPool & { client: object }).client, {
    request(operation: string, params: object, done: (error: unknown, result?: object) => void): void {
      send(operation, params)
        .then((result) => done(null, result))
        .catch(done);
    },
  });
}
