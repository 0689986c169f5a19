// The server's side of Cognito's SRP-6a: RFC 3526's 3072-bit group, SHA-256, and an HKDF-derived key.
import { createHash, createHmac, getDiffieHellman, hkdfSync, randomBytes, timingSafeEqual } from 'node:crypto';

const toInteger = (bytes: Buffer): bigint => BigInt(`0x${bytes.toString('hex')}`);
const fromHex = (hex: string): bigint => BigInt(`0x${hex}`);

/** The shortest big-endian form, with a leading zero byte where the top bit is set. */
function pad(value: bigint): Buffer {
  const digits = value.toString(16);
  const hex = digits.length % 2 ? `0${digits}` : digits;
  return Buffer.from(/^[89a-f]/.test(hex) ? `00${hex}` : hex, 'hex');
}

function hash(...parts: (Buffer | string)[]): Buffer {
  return parts.reduce((digest, part) => digest.update(part), createHash('sha256')).digest();
}

const N = toInteger(getDiffieHellman('modp15').getPrime());
const G = 2n;
const K = toInteger(hash(pad(N), pad(G)));

function power(base: bigint, exponent: bigint): bigint {
  let result = 1n;
  for (let square = base % N, rest = exponent; rest > 0n; rest >>= 1n, square = (square * square) % N) {
    if (rest & 1n) result = (result * square) % N;
  }
  return result;
}

/** The pool's name is part of every verifier: renaming the pool would void all passwords. */
export interface SrpUser {
  poolName: string;
  sub: string;
}

export function verifierFor({ poolName, sub }: SrpUser, password: string, salt: string): string {
  const x = toInteger(hash(pad(fromHex(salt)), hash(`${poolName}${sub}:${password}`)));
  return power(G, x).toString(16);
}

/** Answers the client's A with B, and derives the key that both then share. Undefined when A is illegal. */
export function exchange(clientPublic: string, verifier: string): { serverPublic: string; key: string } | undefined {
  const A = fromHex(clientPublic);
  const v = fromHex(verifier);
  if (A % N === 0n) return undefined;
  const b = toInteger(randomBytes(32));
  const B = (K * v + power(G, b)) % N;
  const u = toInteger(hash(pad(A), pad(B)));
  const S = power(A * power(v, u), b);
  const key = Buffer.from(hkdfSync('sha256', pad(S), pad(u), 'Caldera Derived Key', 16));
  return { serverPublic: B.toString(16), key: key.toString('hex') };
}

export function claimIsValid(
  { poolName, sub }: SrpUser,
  key: string,
  claim: { secretBlock: string; timestamp: string; signature: string },
): boolean {
  const right = createHmac('sha256', Buffer.from(key, 'hex'))
    .update(poolName + sub)
    .update(Buffer.from(claim.secretBlock, 'base64'))
    .update(claim.timestamp)
    .digest();
  const given = Buffer.from(claim.signature, 'base64');
  return given.length === right.length && timingSafeEqual(given, right);
}
