import { action, makeObservable, observableRef } from 'mobx';
import { getCompany, getUsage } from '../../contracts/api/account';
import { getFrameDomains } from '../../contracts/api/company-data';
import { listUsers } from '../../contracts/api/team';
import type { Collaborator, Company, CompanyUsage } from '../../contracts/company';
import { token } from '../../core';
import type { Queries, Query, Session } from '../../services';

export const GENERAL_PATH = '/account';
export const SECURITY_PATH = '/accountSecurity';
export const TEAM_PATH = '/accountSettings';

/** The company, its usage and its team. Each is fetched while a panel or the palette reads it. */
export class Account {
  readonly company: Query<Company>;
  readonly usage: Query<CompanyUsage>;
  readonly team: Query<{ items: Collaborator[] }>;
  readonly framing: Query<{ domains: string[] }>;
  /** The newest invitation that the admin has to pass on by hand. The server keeps no copy of its link. */
  invitation: { email: string; link: string } | undefined = undefined;

  constructor(queries: Queries, session: Session) {
    const input = () => session.company && { params: session.company };
    this.company = queries.watch(getCompany, input);
    this.usage = queries.watch(getUsage, input);
    this.team = queries.watch(listUsers, input);
    this.framing = queries.watch(getFrameDomains, input);
    makeObservable(this, { invitation: observableRef, setLink: action });
  }

  /** Also fetches what is not on screen, since commands read the seats and the company's name. Never rejects. */
  async refresh(): Promise<void> {
    await Promise.all([this.company, this.usage, this.team, this.framing].map((query) => query.refresh()));
  }

  /** Replaces or drops the link of one address. */
  setLink(email: string, link: string | undefined): void {
    if (link || this.invitation?.email === email) this.invitation = link ? { email, link } : undefined;
  }
}

export const ACCOUNT = token<Account>('account');
