import { createHash, randomBytes } from 'node:crypto';

/** 256 random bits, safe in a URL. */
export const randomToken = (): string => randomBytes(32).toString('base64url');

/** What is stored of a random token. It cannot be guessed, so a quick hash is enough. */
export const hashOfToken = (token: string): string => createHash('sha256').update(token).digest('hex');

/** 96 random bits. The prefix and suffix satisfy any password policy of a Cognito pool. */
export const temporaryPassword = (): string => `Pl-${randomBytes(12).toString('hex')}-7`;
