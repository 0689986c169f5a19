import {
  AuthenticationDetails,
  CognitoAccessToken,
  CognitoIdToken,
  CognitoRefreshToken,
  CognitoUser,
  CognitoUserAttribute,
  CognitoUserPool,
  CognitoUserSession,
  type IAuthenticationCallback,
  type UserData,
} from 'amazon-cognito-identity-js';
import type { CodeRequired } from '../contracts/access';
import type { Config } from '../contracts/api/account';
import { CodePrompt } from './code-prompt';
import { deviceName } from './device-name';
import type { Translator } from './i18n';
import { keepErrorDetails } from './pool-transport';
import type { Progress } from './progress';

type Done<T> = (error?: Error | null, result?: T | null) => void;

const APP_CODE = 'SOFTWARE_TOKEN_MFA';

/** What the hosted token endpoint gives. */
export interface HostedTokens {
  id_token: string;
  access_token: string;
  refresh_token: string;
}

/** Cognito's own client, with promises. It keeps the tokens in this browser's storage. */
export class PoolClient {
  readonly codePrompt = new CodePrompt();
  private readonly pool: CognitoUserPool;
  /** The user who signed in with a temporary password, and has yet to replace it. */
  private challenged?: CognitoUser;

  constructor(
    private readonly config: Config,
    private readonly progress: Progress,
    private readonly i18n: Translator,
  ) {
    const { userPoolId, clientId, endpoint } = config.identity;
    this.pool = new CognitoUserPool({ UserPoolId: userPoolId, ClientId: clientId, endpoint });
    if (config.signIn.embedded) keepErrorDetails(this.pool, endpoint, i18n);
  }

  get awaitsNewPassword(): boolean {
    return this.challenged !== undefined;
  }

  async signUp(fullName: string, email: string, password: string): Promise<void> {
    const attributes = [new CognitoUserAttribute({ Name: 'name', Value: fullName })];
    await this.call((done) => this.pool.signUp(email, password, attributes, [], done, this.metadata));
  }

  async confirm(username: string, code: string): Promise<void> {
    await this.call((done) => this.named(username).confirmRegistration(code, false, done, this.metadata));
  }

  async resendConfirmation(email: string): Promise<void> {
    await this.call((done) => this.named(email).resendConfirmationCode(done, this.metadata));
  }

  async sendRecoveryCode(email: string): Promise<void> {
    await this.call((done) => this.named(email).forgotPassword(outcomes(done), this.metadata));
  }

  async recover(email: string, code: string, password: string): Promise<void> {
    await this.call((done) => this.named(email).confirmPassword(code, password, outcomes(done), this.metadata));
  }

  /** Gives no tokens when the password is a temporary one. */
  signIn(email: string, password: string): Promise<CognitoUserSession | undefined> {
    const user = this.named(email);
    const details = new AuthenticationDetails({ Username: email, Password: password, ClientMetadata: this.metadata });
    user.setAuthenticationFlowType(this.config.signIn.flow);
    this.challenged = undefined;
    return this.authenticate(user, (handlers) => user.authenticateUser(details, handlers));
  }

  async setNewPassword(password: string): Promise<CognitoUserSession> {
    const user = this.challenged;
    if (!user) throw this.i18n.error('session.nobodyInvited');
    const tokens = await this.authenticate(user, (handlers) =>
      user.completeNewPasswordChallenge(password, {}, handlers, this.metadata),
    );
    this.challenged = undefined;
    return tokens!;
  }

  store({ id_token, access_token, refresh_token }: HostedTokens): CognitoUserSession {
    const tokens = new CognitoUserSession({
      IdToken: new CognitoIdToken({ IdToken: id_token }),
      AccessToken: new CognitoAccessToken({ AccessToken: access_token }),
      RefreshToken: new CognitoRefreshToken({ RefreshToken: refresh_token }),
    });
    this.named(String(tokens.getAccessToken().payload.username)).setSignInUserSession(tokens);
    return tokens;
  }

  /** Finishes a provider's sign-in with the app's code. Cognito's client keeps the open challenge in `Session`. */
  answerChallenge({ username, session }: CodeRequired): Promise<CognitoUserSession> {
    return this.askForCode(Object.assign(this.named(username), { Session: session }));
  }

  /** The stored tokens, renewed if they have expired. */
  async stored(): Promise<CognitoUserSession | undefined> {
    return (await this.current())?.getSignInUserSession() ?? undefined;
  }

  /** With the stored refresh token, not this tab's: another tab may have signed in anew, and a refusal would wipe its session. */
  async renew(): Promise<CognitoUserSession | undefined> {
    const user = await this.current();
    return user && this.call((done) => user.refreshSession(user.getSignInUserSession()!.getRefreshToken(), done));
  }

  async changePassword(current: string, password: string): Promise<void> {
    const user = await this.signedInUser();
    await this.call((done) => user.changePassword(current, password, done, this.metadata));
  }

  async hasAuthenticator(): Promise<boolean> {
    const user = await this.signedInUser();
    const data = await this.call<UserData>((done) => user.getUserData(done, { bypassCache: true }));
    return data.UserMFASettingList?.includes(APP_CODE) ?? false;
  }

  /** Gives the secret for the app, in base 32. */
  async offerAuthenticator(): Promise<string> {
    const user = await this.signedInUser();
    return this.call((done) =>
      user.associateSoftwareToken({ associateSecretCode: (secret) => done(null, secret), onFailure: done }),
    );
  }

  async proveAuthenticator(code: string): Promise<void> {
    const user = await this.signedInUser();
    await this.call((done) => user.verifySoftwareToken(code, 'Plinth', outcomes(done)));
  }

  async requireAuthenticator(Enabled: boolean): Promise<void> {
    const user = await this.signedInUser();
    await this.call((done) => user.setUserMfaPreference(null, { Enabled, PreferredMfa: Enabled }, done));
  }

  async signOutEverywhere(): Promise<void> {
    const user = await this.signedInUser();
    await this.call((done) => user.globalSignOut(outcomes(done)));
  }

  /** Revokes the refresh token, and forgets the session here even when the pool cannot be reached. */
  async signOut(): Promise<void> {
    const user = this.pool.getCurrentUser();
    if (user) await this.call((done) => user.signOut(done)).catch(() => undefined);
    user?.signOut();
  }

  /** The embedded pool writes its messages and mails in this language, and counts guesses by this device. */
  private get metadata(): Record<string, string> {
    const device = this.config.signIn.embedded && deviceName();
    return { language: this.i18n.language, ...(device && { device }) };
  }

  /** Takes a step of a sign-in, and asks for an app's code if the pool wants one. */
  private async authenticate(
    user: CognitoUser,
    start: (handlers: IAuthenticationCallback) => void,
  ): Promise<CognitoUserSession | undefined> {
    const outcome = await this.call<CognitoUserSession | typeof APP_CODE | undefined>((done) => {
      const unsupported = (): void => done(this.i18n.error('session.secondFactor'));
      start({
        ...outcomes(done),
        newPasswordRequired: () => {
          this.challenged = user;
          done();
        },
        totpRequired: () => done(null, APP_CODE),
        mfaRequired: unsupported,
        mfaSetup: unsupported,
        selectMFAType: unsupported,
      });
    });
    return outcome === APP_CODE ? this.askForCode(user) : outcome;
  }

  private askForCode(user: CognitoUser): Promise<CognitoUserSession> {
    const send = (code: string): Promise<CognitoUserSession> =>
      this.call((done) => user.sendMFACode(code, outcomes(done), APP_CODE, this.metadata));
    return this.codePrompt.ask(send, this.i18n.t('error.cancelled'));
  }

  private named(username: string): CognitoUser {
    return new CognitoUser({ Username: username, Pool: this.pool });
  }

  private async current(): Promise<CognitoUser | undefined> {
    const user = this.pool.getCurrentUser() ?? undefined;
    if (user) await this.call((done) => user.getSession(done));
    return user;
  }

  private async signedInUser(): Promise<CognitoUser> {
    return (await this.current()) ?? Promise.reject(this.i18n.error('error.sessionEnded'));
  }

  private call<T>(start: (done: Done<T>) => void): Promise<T> {
    const explained = (error: Error & { code?: string }): Error =>
      error.code === 'NetworkError' ? this.i18n.error('error.unreachable') : error;
    return this.progress.track(
      new Promise((resolve, reject) =>
        start((error, result) => (error ? reject(explained(error)) : resolve(result as T))),
      ),
    );
  }
}

function outcomes<T>(done: Done<T>): { onSuccess(result: T): void; onFailure(error: Error): void } {
  return { onSuccess: (result) => done(null, result), onFailure: done };
}
