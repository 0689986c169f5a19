import {
  AuthenticationDetails,
  CognitoUser,
  CognitoUserAttribute,
  CognitoUserPool,
  type CognitoUserSession,
} from 'amazon-cognito-identity-js';
import { makeObservable, observableRef, runInAction } from 'mobx';
import { scopesOf, type Claims, type Scope } from '../contracts/access';
import type { Config } from '../contracts/api/account';
import { token, type Condition } from '../core';
import type { Progress } from './progress';

/** A token this close to its end is refreshed first, so that it does not expire on the way. */
const REFRESH_MARGIN_SECONDS = 60;

type Callback<T> = (error?: Error | null, result?: T | null) => void;

/** The signed-in user, kept by Cognito's own client. */
export class Session {
  user: Claims | undefined = undefined;
  private tokens?: CognitoUserSession;
  private refreshing?: Promise<void>;
  private readonly pool: CognitoUserPool;

  constructor(
    { identity }: Config,
    private readonly progress: Progress,
  ) {
    this.pool = new CognitoUserPool({
      UserPoolId: identity.userPoolId,
      ClientId: identity.clientId,
      endpoint: identity.endpoint,
    });
    makeObservable(this, { user: observableRef });
  }

  /** Throws for a user without a company: ask only behind a route or a condition that needs one. */
  get companyId(): string {
    if (!this.user?.companyId) throw new Error('The user has no company');
    return this.user.companyId;
  }

  has(scope: Scope): boolean {
    return scopesOf(this.user?.role[0]).includes(scope);
  }

  /** Picks up the session that this browser has stored, if it still holds. */
  async restore(): Promise<void> {
    const stored = this.pool.getCurrentUser();
    if (stored)
      this.adopt(await this.call<CognitoUserSession>((done) => stored.getSession(done)).catch(() => undefined));
  }

  async signUp(fullName: string, email: string, password: string): Promise<void> {
    await this.call((done) =>
      this.pool.signUp(email, password, [new CognitoUserAttribute({ Name: 'name', Value: fullName })], [], done),
    );
  }

  async confirm(username: string, code: string): Promise<void> {
    await this.call((done) => this.named(username).confirmRegistration(code, false, done));
  }

  async resendConfirmation(email: string): Promise<void> {
    await this.call((done) => this.named(email).resendConfirmationCode(done));
  }

  async signIn(email: string, password: string): Promise<void> {
    const details = new AuthenticationDetails({ Username: email, Password: password });
    this.adopt(
      await this.call<CognitoUserSession>((done) =>
        this.named(email).authenticateUser(details, { onSuccess: (tokens) => done(null, tokens), onFailure: done }),
      ),
    );
  }

  /** Revokes the refresh token, and forgets the session here even when the pool cannot be reached. */
  async signOut(): Promise<void> {
    const user = this.pool.getCurrentUser();
    if (user) await this.call((done) => user.signOut(done)).catch(() => undefined);
    user?.signOut();
    this.tokens = undefined;
  }

  async idToken(): Promise<string | undefined> {
    const left = this.tokens && this.tokens.getIdToken().getExpiration() - Date.now() / 1000;
    if (left !== undefined && left < REFRESH_MARGIN_SECONDS) await this.refresh();
    return this.tokens?.getIdToken().getJwtToken();
  }

  /** Gets tokens with the user's current claims. A refusal ends the session; a lost connection does not. */
  refresh(): Promise<void> {
    const renew = async (): Promise<void> => {
      const user = this.pool.getCurrentUser();
      if (!user) return this.adopt(undefined);
      try {
        // The stored token, not this tab's: another tab may have signed in anew, and a refusal would wipe its session.
        const stored = await this.call<CognitoUserSession>((done) => user.getSession(done));
        this.adopt(await this.call<CognitoUserSession>((done) => user.refreshSession(stored.getRefreshToken(), done)));
      } catch (error) {
        if ((error as Error).name !== 'NotAuthorizedException') throw error;
        this.adopt(undefined);
      }
    };
    return (this.refreshing ??= renew().finally(() => (this.refreshing = undefined)));
  }

  private adopt(tokens: CognitoUserSession | undefined): void {
    this.tokens = tokens;
    const claims = tokens?.getIdToken().decodePayload() as Claims | undefined;
    runInAction(() => (this.user = claims && { ...claims, role: claims.role ?? [] }));
  }

  private named(username: string): CognitoUser {
    return new CognitoUser({ Username: username, Pool: this.pool });
  }

  private call<T>(start: (done: Callback<T>) => void): Promise<T> {
    return this.progress.track(
      new Promise((resolve, reject) => start((error, result) => (error ? reject(error) : resolve(result as T)))),
    );
  }
}

export const SESSION = token<Session>('session');

export const signedIn: Condition = (get) => (get(SESSION).user ? true : 'reason.signedOut');
export const signedOut: Condition = (get) => (get(SESSION).user ? 'reason.signedIn' : true);

export function hasScope(scope: Scope): Condition {
  return (get) => get(SESSION).has(scope) || (get(SESSION).user?.companyId ? 'reason.role' : 'reason.noCompany');
}
