import { autorun } from 'mobx';
import { roleOf } from '../contracts/access';
import { changePluginSetting, getPluginSettings } from '../contracts/api/plugin-settings';
import { MessageError } from '../contracts/message';
import { token, type Disposable, type Fields, type PluginHost } from '../core';
import type { CompanySetting, CompanySettings, StoredSettings } from '../core/company-setting';
import type { User } from '../core/user';
import type { Api } from './api';
import type { Queries } from './queries';
import type { Query } from './query';
import type { Session } from './session';

const POLL_MS = 10_000;

export function userOf({ user }: Session): User | undefined {
  if (!user) return undefined;
  return {
    id: user.sub,
    name: user.displayName,
    email: user.email,
    role: roleOf(user.role[0]),
    companyId: user.companyId,
  };
}

/** The company's settings as the server has them, kept current while a plugin that has one runs. */
export class ServerSettings implements CompanySettings, Disposable {
  readonly dispose: () => void;
  private readonly query: Query<{ settings: StoredSettings }>;

  constructor(private readonly needs: { api: Api; queries: Queries; session: Session; plugins: PluginHost }) {
    const { queries, session, plugins } = needs;
    const input = () =>
      session.company && plugins.known.some(({ outside }) => outside?.onServer?.settings?.length)
        ? { params: session.company }
        : undefined;
    this.query = queries.watch(getPluginSettings, input, { poll: () => POLL_MS });
    this.dispose = autorun(() => input() && this.query.data);
  }

  /** Resolves once the first answer is here, so that no command or panel takes the defaults for the company's. */
  async load(): Promise<void> {
    const { session, plugins } = this.needs;
    if (session.company && plugins.all('companySettings').length && !this.query.data) await this.query.refresh();
  }

  read<T extends Fields>({ key, defaults }: CompanySetting<T>): T {
    const { data, error } = this.query;
    if (!data && error) throw new MessageError(error);
    return { ...defaults, ...data?.settings[key] };
  }

  async save({ key }: CompanySetting, changes: Fields): Promise<void> {
    const { api, queries, session } = this.needs;
    await api.call(changePluginSetting, { params: { companyId: session.companyId }, body: { key, changes } });
    await queries.invalidate(getPluginSettings);
  }
}

export const SERVER_SETTINGS = token<ServerSettings>('serverSettings');
