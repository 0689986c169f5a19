import type { CognitoUserSession } from 'amazon-cognito-identity-js';
import axios from 'axios';
import { makeObservable, observableStruct, runInAction } from 'mobx';
import { scopesOf, type Claims, type Scope } from '../contracts/access';
import { getSession, type Config } from '../contracts/api/account';
import { MessageError, messageSchema } from '../contracts/message';
import { token, type Condition } from '../core';
import type { Translator } from './i18n';
import { PoolClient } from './pool-client';
import type { Progress } from './progress';

/** A token this close to its end is refreshed first, so that it does not expire on the way. */
const REFRESH_MARGIN_SECONDS = 60;

/** The signed-in user. The pool says who they are, and Plinth's server what they belong to. */
export class Session {
  user: Claims | undefined = undefined;
  readonly pool: PoolClient;
  private tokens?: CognitoUserSession;
  private refreshing?: Promise<void>;

  constructor(
    config: Config,
    progress: Progress,
    private readonly i18n: Translator,
  ) {
    this.pool = new PoolClient(config, progress, i18n);
    makeObservable(this, { user: observableStruct });
  }

  /** Throws for a user without a company: ask only behind a route or a condition that needs one. */
  get companyId(): string {
    if (!this.user?.companyId) throw new Error('The user has no company');
    return this.user.companyId;
  }

  /** The `params` of a query about the user's company. Undefined while they have none, so that nothing is fetched. */
  get company(): { companyId: string } | undefined {
    const companyId = this.user?.companyId;
    return companyId ? { companyId } : undefined;
  }

  has(scope: Scope): boolean {
    return scopesOf(this.user?.role[0]).includes(scope);
  }

  /** Picks up the session that this browser has stored, if it still holds. */
  async restore(): Promise<void> {
    await this.adopt(await this.pool.stored().catch(() => undefined));
  }

  /** Starts a session with the tokens of a sign-in. */
  async begin(tokens: CognitoUserSession): Promise<void> {
    try {
      const claims = await this.claimsFor(tokens);
      if (claims instanceof MessageError) throw claims;
      this.hold(tokens, claims);
    } catch (error) {
      // Tokens that stayed in storage would be tried again at every start.
      if (!this.user) await this.pool.signOut();
      throw error;
    }
  }

  /** The tokens are those of a Cognito user who came by Google or Facebook, and who has no password of their own. */
  get federated(): boolean {
    return Boolean(this.tokens?.getIdToken().payload.identities);
  }

  /** For a step that revokes this session and signs in again. A request that is refused meanwhile waits for it. */
  restart(signInAgain: () => Promise<CognitoUserSession | undefined>): Promise<void> {
    const restarted = signInAgain().then((tokens) => this.adopt(tokens));
    this.refreshing = restarted.catch(() => undefined).finally(() => (this.refreshing = undefined));
    return restarted;
  }

  async signOut(): Promise<void> {
    await this.pool.signOut();
    this.tokens = undefined;
  }

  async idToken(): Promise<string | undefined> {
    const left = this.tokens && this.tokens.getIdToken().getExpiration() - Date.now() / 1000;
    if (left !== undefined && left < REFRESH_MARGIN_SECONDS) await this.refresh();
    return this.tokens?.getIdToken().getJwtToken();
  }

  /** Gets new tokens and the user's current claims. A refusal ends the session; a lost connection does not. */
  refresh(): Promise<void> {
    return (this.refreshing ??= this.pool
      .renew()
      .catch((error: Error) => (error.name === 'NotAuthorizedException' ? undefined : Promise.reject(error)))
      .then((tokens) => this.adopt(tokens))
      .finally(() => (this.refreshing = undefined)));
  }

  private async adopt(tokens: CognitoUserSession | undefined): Promise<void> {
    const claims = tokens && (await this.claimsFor(tokens));
    this.hold(tokens, claims instanceof MessageError ? undefined : claims);
  }

  private hold(tokens: CognitoUserSession | undefined, claims: Claims | undefined): void {
    this.tokens = claims && tokens;
    runInAction(() => (this.user = claims));
  }

  /** Asked of the server: a Cognito pool's tokens lack the claims, and a stored token's may be old. Gives the reason for a refusal. */
  private async claimsFor(tokens: CognitoUserSession): Promise<Claims | MessageError> {
    const headers = {
      Authorization: `Bearer ${tokens.getIdToken().getJwtToken()}`,
      'Accept-Language': this.i18n.language,
    };
    const { status, data } = await axios
      .get<Claims>(`/api${getSession.path}`, { headers, validateStatus: null })
      .catch(() => Promise.reject(this.i18n.error('error.unreachable')));
    if (status === 200) return data;
    const detail = messageSchema.safeParse(data).data;
    if (status !== 401) throw new MessageError(detail ?? this.i18n.message('error.status', { status }));
    return detail?.code.startsWith('account.') ? new MessageError(detail) : this.i18n.error('session.tokenRefused');
  }
}

export const SESSION = token<Session>('session');

export const signedIn: Condition = (get) => (get(SESSION).user ? true : 'reason.signedOut');
export const signedOut: Condition = (get) => (get(SESSION).user ? 'reason.signedIn' : true);

export function hasScope(scope: Scope): Condition {
  return (get) => get(SESSION).has(scope) || (get(SESSION).user?.companyId ? 'reason.role' : 'reason.noCompany');
}
