import { action, makeObservable, observableRef } from 'mobx';
import { listApiKeys, type ApiKey } from '../../contracts/api/api-keys';
import { listWebhooks, type Webhook } from '../../contracts/api/webhooks';
import { token } from '../../core';
import { Fetched, type Api, type Session } from '../../services';

export const PATH = '/automation';

/** The company's API keys and webhooks. */
export class Automation {
  readonly lists: Fetched<{ keys: ApiKey[]; webhooks: Webhook[] }>;
  /** What was just made, by id. The server does not give a key or a secret again. */
  secrets: Record<string, string> = {};

  constructor(api: Api, session: Session) {
    makeObservable(this, { secrets: observableRef, reveal: action, forget: action });
    this.lists = new Fetched(async () => {
      const input = { params: { companyId: session.companyId } };
      const options = { background: true };
      const [keys, webhooks] = await Promise.all([
        api.call(listApiKeys, input, options),
        api.call(listWebhooks, input, options),
      ]);
      return { keys: keys.items, webhooks: webhooks.items };
    });
  }

  async reveal(id: string, secret: string): Promise<void> {
    this.secrets = { ...this.secrets, [id]: secret };
    await this.lists.refresh();
  }

  forget(): void {
    this.secrets = {};
  }
}

export const AUTOMATION = token<Automation>('automation');
