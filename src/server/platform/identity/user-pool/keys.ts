// The keys that sign tokens. They are in the database, so a rotation reaches every server at once.
import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { calculateJwkThumbprint, exportJWK, type JWK } from 'jose';
import { LRUCache } from 'lru-cache';
import { sealedSecret } from '../../database/secrets';
import type { PoolStore } from './pool';

declare module '../../database/tables' {
  interface Tables {
    /** The signing key has no expiry. A replaced key still verifies until `expires_at`. */
    pool_keys: { id: string; sealed_pem: string; created_at: Time; expires_at: Time | null };
  }
}

export const TOKEN_SECONDS = 3600;
const FIRST_KEY = 'pool-signing-key';

interface SigningKey {
  id: string;
  privateKey: KeyObject;
  publicKey: KeyObject;
}

type KeyStore = Pick<PoolStore, 'database' | 'keyring'>;

const purposeFor = (id: string): string => `signing-key:${id}`;

/** Cached by the sealed PEM, since parsing one takes longer than checking a signature. */
const parsed = new LRUCache<string, SigningKey, { id: string } & Pick<KeyStore, 'keyring'>>({
  max: 20,
  memoMethod(sealed, _stale, { context: { id, keyring } }) {
    const pem = keyring.unseal(purposeFor(id), sealed);
    return { id, privateKey: createPrivateKey(pem), publicKey: createPublicKey(pem) };
  },
});

const newPem = (): string =>
  generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();

async function addKey({ database, keyring }: KeyStore, pem: string): Promise<string> {
  const id = await calculateJwkThumbprint(createPublicKey(pem));
  await database
    .insertInto('pool_keys')
    .values({ id, sealed_pem: keyring.seal(purposeFor(id), pem), created_at: Date.now() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return id;
}

/** The one that signs comes first. */
export async function validKeys({ database, keyring }: KeyStore): Promise<SigningKey[]> {
  const rows = await database.selectFrom('pool_keys').selectAll().orderBy('created_at', 'desc').execute();
  const signing = rows.filter(({ expires_at }) => expires_at === null);
  const replaced = rows.filter(({ expires_at }) => expires_at !== null && expires_at > Date.now());
  return [...signing, ...replaced].map(({ id, sealed_pem }) => parsed.memo(sealed_pem, { context: { id, keyring } }));
}

/** Uses `keptSecret`, so that servers that start together agree on the key. */
export async function ensureKey(store: KeyStore): Promise<void> {
  if ((await validKeys(store)).length) return;
  await addKey(store, await sealedSecret(store.database, store.keyring, FIRST_KEY, newPem));
}

export async function publishedKeys(store: KeyStore): Promise<JWK[]> {
  const keys = await validKeys(store);
  return Promise.all(
    keys.map(async ({ id, publicKey }) => ({ ...(await exportJWK(publicKey)), kid: id, alg: 'RS256', use: 'sig' })),
  );
}

/**
 * Tokens signed by earlier keys stay valid for their hour, unless `atOnce` is set. Sessions continue with new tokens.
 */
export async function rotateKey({ database, keyring }: KeyStore, atOnce: boolean): Promise<string> {
  const pem = newPem();
  await ensureKey({ database, keyring });
  return database.transaction().execute(async (transaction) => {
    const expires_at = Date.now() + TOKEN_SECONDS * 1000;
    if (atOnce) await transaction.deleteFrom('pool_keys').execute();
    await transaction.updateTable('pool_keys').set({ expires_at }).where('expires_at', 'is', null).execute();
    await transaction.deleteFrom('secrets').where('name', '=', FIRST_KEY).execute();
    return addKey({ database: transaction, keyring }, pem);
  });
}
