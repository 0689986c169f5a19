import { readFile } from 'node:fs/promises';
import { MIN_NEW_PASSWORD_LENGTH } from '../../../../contracts/access';
import { decodeText } from '../../../../contracts/text';
import { messageOf } from '../../../../core';
import { poolMessages } from './messages';
import { PoolError, type Pool } from './pool';

/** The operator's own list of passwords to refuse, one on each line. */
export async function readRefusedPasswords(path: string | undefined): Promise<Set<string>> {
  if (!path) return new Set();
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new Error(`Wrong setting: PLINTH_REFUSED_PASSWORDS: ${messageOf(error)}`);
  });
  return new Set(
    decodeText(bytes)
      .toLowerCase()
      .split(/[\r\n]+/),
  );
}

/** The list is in lower case. It takes 20 ms to load, so that waits until somebody chooses a password. */
async function isCommon(password: string): Promise<boolean> {
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  return dictionary['passwords-common'].includes(password);
}

export async function checkNewPassword({ refusedPasswords }: Pool, password: string): Promise<void> {
  if (password.length < MIN_NEW_PASSWORD_LENGTH) throw new PoolError('InvalidPassword', poolMessages.shortPassword());
  const lowerCase = password.toLowerCase();
  if (refusedPasswords.has(lowerCase) || (await isCommon(lowerCase)))
    throw new PoolError('InvalidPassword', poolMessages.commonPassword());
}
