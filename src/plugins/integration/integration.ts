import { action, makeObservable, observableRef } from 'mobx';
import { getCompany } from '../../contracts/api/account';
import type { EndpointResult } from '../../contracts/api/endpoint';
import type { checkSetUp } from './contract';
import { ECOMMERCE_PLATFORMS } from '../../contracts/company';
import type { Model } from '../../contracts/model';
import { token, type PluginHost } from '../../core';
import type { Queries, Query, Session } from '../../services';
import { byOrder } from '../../workbench/kit';
import type { IntegrationMethod } from './api';
import type { Platform } from './platforms';
import { DEFAULT_EMBEDDING, type Embedding } from './snippets';

interface State {
  method?: string;
  platform?: Platform;
  /** The published model that the snippets name, with the variants that are live. */
  model?: Model;
  variants: { index: number; name: string }[];
  embedding: Embedding;
  /** The set-up check's dialog shows while this is set. */
  setUp?: 'running' | EndpointResult<typeof checkSetUp>;
}

/** What the integration page shows. */
export class Integration {
  state: State = { variants: [], embedding: DEFAULT_EMBEDDING };
  readonly company: Query<EndpointResult<typeof getCompany>>;

  constructor(
    private readonly plugins: PluginHost,
    queries: Queries,
    session: Session,
  ) {
    makeObservable(this, { state: observableRef, change: action });
    this.company = queries.watch(getCompany, () => session.company && { params: session.company }, {
      poll: () => false,
    });
  }

  /** Until the user picks one, it is the platform that the company named in onboarding. */
  get platform(): Platform {
    const isNamed = (platform: Platform): boolean => platform === this.company.data?.ecommercePlatform;
    return this.state.platform ?? ECOMMERCE_PLATFORMS.find(isNamed) ?? 'Other';
  }

  get methods(): IntegrationMethod[] {
    return this.plugins.all('integrations').toSorted(byOrder);
  }

  get method(): IntegrationMethod {
    return this.methods.find(({ id }) => id === this.state.method) ?? this.methods[0]!;
  }

  change(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
  }
}

export const INTEGRATION = token<Integration>('integration');
