import { createPrivateKey, X509Certificate } from 'node:crypto';
import { unwatchFile, watchFile } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { messageOf } from '../../../core';
import { logFailure } from '../monitoring/log';
import type { Settings } from '../settings/settings';

export interface Certificate {
  cert: string;
  key: string;
}

const RENEWAL_POLL_MS = 2000;

async function readPem<T>(path: string, what: string, parse: (pem: string) => T): Promise<[pem: string, parsed: T]> {
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    throw new Error(`Cannot read the ${what}: ${messageOf(error)}`);
  });
  const pem = text.replace(/^\uFEFF/, '');
  try {
    return [pem, parse(pem)];
  } catch (error) {
    throw new Error(`${path} is not a ${what} in PEM form, without a passphrase.`, { cause: error });
  }
}

/** Undefined when Plinth is to speak plain HTTP. */
export async function readCertificate({ PLINTH_CERT, PLINTH_KEY }: Settings): Promise<Certificate | undefined> {
  if (!PLINTH_CERT && !PLINTH_KEY) return undefined;
  if (!PLINTH_CERT || !PLINTH_KEY) throw new Error('HTTPS needs both --cert and --key (PLINTH_CERT and PLINTH_KEY).');
  const [cert, certificate] = await readPem(PLINTH_CERT, 'certificate', (pem) => new X509Certificate(pem));
  const [key, privateKey] = await readPem(PLINTH_KEY, 'private key', (pem) =>
    createPrivateKey({ key: pem, passphrase: '' }),
  );
  if (!certificate.checkPrivateKey(privateKey)) throw new Error(`${PLINTH_KEY} is not the key of ${PLINTH_CERT}.`);
  return { cert, key };
}

/** Reports each renewed certificate, so that none needs a restart. Returns a function that stops watching. */
export function watchCertificate(settings: Settings, use: (certificate: Certificate) => void): () => void {
  const paths = [settings.PLINTH_CERT!, settings.PLINTH_KEY!];
  const renew = (): void =>
    void readCertificate(settings)
      .then((certificate) => use(certificate!))
      .catch(logFailure('The certificate in use stays'));
  for (const path of paths) watchFile(path, { interval: RENEWAL_POLL_MS, persistent: false }, renew);
  return () => paths.forEach((path) => unwatchFile(path, renew));
}
