import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { HttpError } from '../errors/http-error';
import { keyringMessages } from './messages';

const PREFIX = 'v1.';
const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

const derive = (secret: string, use: string, bytes: number): Buffer =>
  Buffer.from(hkdfSync('sha256', secret, '', use, bytes));

export const isSealed = (value: string): boolean => value.startsWith(PREFIX);

/** Seals with the first of its keys, and opens with any, so that a key can be replaced. */
export class Keyring {
  /** They identify the keys without revealing them. */
  readonly ids: string[];
  private readonly keys: Buffer[];

  constructor(secrets: string[]) {
    this.ids = secrets.map((secret) => derive(secret, 'plinth key id', 8).toString('hex'));
    this.keys = secrets.map((secret) => derive(secret, 'plinth sealed secrets', 32));
  }

  /** `purpose` says whose secret it is, such as `shopify:COMPANY`. The value opens under no other. */
  seal(purpose: string, text: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.keys[0]!, nonce).setAAD(Buffer.from(purpose));
    const sealed = Buffer.concat([nonce, cipher.update(text, 'utf8'), cipher.final(), cipher.getAuthTag()]);
    return PREFIX + sealed.toString('base64url');
  }

  /** Undefined when no key opens it. */
  open(purpose: string, sealed: string): string | undefined {
    const bytes = Buffer.from(sealed.slice(PREFIX.length), 'base64url');
    for (const key of this.keys) {
      try {
        const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
        decipher.setAAD(Buffer.from(purpose)).setAuthTag(bytes.subarray(-TAG_BYTES));
        return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
      } catch {
        // Sealed with another key.
      }
    }
    return undefined;
  }

  unseal(purpose: string, sealed: string): string {
    const text = this.open(purpose, sealed);
    if (text === undefined) throw new HttpError(409, keyringMessages.otherKey());
    return text;
  }
}
