import type { Claims } from '../../../contracts/access';
import type { Config } from '../../../contracts/api/account';
import type { Language } from '../../../contracts/language';
import type { Database } from '../database/connect';
import type { IdentitySettings } from './settings';

/** Who a verified token belongs to. */
export interface Subject {
  sub: string;
  email: string;
  name: string;
  /** The user may have chosen this address freely, so it gives them nothing that is meant for its owner. */
  unverified?: boolean;
}

export interface Invitee {
  email: string;
  name: string;
  /** The invitation was sent only by mail, so holding it proves access to the mailbox. */
  mailed: boolean;
}

/** Admin operations on a pool's users. Every password set here must be replaced at the next sign-in. */
export interface UserAdmin {
  /** False, and nothing changes, when the address has an account in use. */
  createInvited(invitee: Invitee, password: string): Promise<boolean>;
  /** Also ends the user's sessions. False when there is no such user. */
  resetPassword(email: string, password: string): Promise<boolean>;
  /** For a user who has lost their authenticator app. False when there is no such user. */
  removeSecondFactor(email: string): Promise<boolean>;
}

/** A user pool that speaks Cognito's protocol. Its addresses may be paths on Plinth. */
export interface Identity {
  client: Config['identity'];
  signIn: Omit<Config['signIn'], 'signUp'>;
  admin: UserAdmin;
  /** Undefined for anything but a valid ID token. Throws the reason when its user may not sign in this way. */
  verify(idToken: string): Promise<Subject | undefined>;
  /** Ends the sessions of an address's owner, however they signed in. */
  signOutAddress(email: string): Promise<void>;
}

/** What a pool needs to know of its users' place in Plinth. */
export interface Accounts {
  claimsOf(database: Database, user: Subject): Promise<Claims>;
  languageOf(database: Database, sub: string): Promise<Language | undefined>;
  signUpIsOpen(needs: { settings: IdentitySettings; database: Database }): Promise<boolean>;
  isInvited(database: Database, email: string): Promise<boolean>;
  /** The `sub` of each member who has this address, the earliest first. */
  membersAt(database: Database, email: string): Promise<string[]>;
  isMember(database: Database, sub: string): Promise<boolean>;
}
