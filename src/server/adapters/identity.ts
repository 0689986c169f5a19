/** Who a verified token belongs to. */
export interface Subject {
  sub: string;
  email: string;
  name: string;
}

/** A user pool that speaks Cognito's protocol. */
export interface Identity {
  userPoolId: string;
  clientId: string;
  /** Where the browser reaches the pool: an address, or a path on Plinth. */
  endpoint: string;
  /** Undefined for anything but a valid ID token of a live session. */
  verify(idToken: string): Promise<Subject | undefined>;
}
