import { BlockList, isIP } from 'node:net';
import { messageOf } from '../../../core';
import type { Address } from '../../../server/platform/address';
import type { Verdict } from '../contract';
import { MODEL_TYPES, PROBES, UPLOAD_PROBE_BYTES, type Echo } from './probes';

export const TIMEOUT_MS = 8000;
const RESPONSE_CHECKS = ['types', 'origins', 'frames', 'uploads', 'proxy'] as const;
const CERTIFICATE_FAULT = /CERT|SSL|TLS|SELF_SIGNED|UNABLE_TO_VERIFY/;

const PRIVATE = new BlockList();
for (const range of [
  '10.0.0.0/8',
  '100.64.0.0/10',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.168.0.0/16',
  'fc00::/7',
  'fe80::/10',
]) {
  const [start = '', bits] = range.split('/');
  PRIVATE.addSubnet(start, Number(bits), isIP(start) === 6 ? 'ipv6' : 'ipv4');
}

/** Whether a URL's host name means something only inside one network. */
export function isPrivateHost(hostname: string): boolean {
  const host = hostname.replace(/^\[|\]$/g, '');
  if (isIP(host)) return PRIVATE.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4');
  return !host.includes('.') || /\.(local|lan|internal|home\.arpa)$/.test(host);
}

export function causeOf(error: unknown): string {
  const { code, message } = (error as { cause?: NodeJS.ErrnoException }).cause ?? {};
  return code ?? message ?? messageOf(error);
}

const verdict = (check: Verdict['check'], faults: (string | false | null | undefined)[]): Verdict => {
  const detail = faults.filter(Boolean).join('; ');
  return { check, state: detail ? 'failed' : 'passed', detail };
};

type Call = (path: string, init?: RequestInit) => Promise<Response>;

async function echoOf(call: Call, origin: string): Promise<Echo> {
  const response = await call(`${PROBES}/echo.json`);
  const location = response.headers.get('location');
  if (!response.ok) throw new Error(`HTTP ${response.status}${location ? ` → ${location}` : ''}`);
  const echo = (await response.json().catch(() => undefined)) as Echo | undefined;
  if (echo?.publicUrl !== origin)
    throw new Error(echo?.publicUrl ?? response.headers.get('content-type') ?? 'HTTP 200');
  return echo;
}

async function checkResponses(call: Call, { untrustedProxy }: Echo): Promise<Verdict[]> {
  const head = async (path: string, init?: RequestInit): Promise<Pick<Response, 'headers'> & { status: string }> => {
    try {
      const response = await call(path, init);
      await response.body?.cancel();
      return { headers: response.headers, status: `HTTP ${response.status}` };
    } catch (error) {
      return { headers: new Headers(), status: causeOf(error) };
    }
  };
  const wanted = [
    { name: 'GLB', path: `${PROBES}/probe.glb`, types: [MODEL_TYPES.glb] },
    { name: 'USDZ', path: `${PROBES}/probe.usdz`, types: [MODEL_TYPES.usdz] },
    { name: 'SDK', path: '/sdk/plinth.js', types: ['text/javascript', 'application/javascript'] },
  ];
  const [files, page, upload] = await Promise.all([
    Promise.all(wanted.map(async (file) => ({ ...file, ...(await head(file.path)) }))),
    head('/viewer'),
    head('/files/set-up', { method: 'POST', body: ' '.repeat(UPLOAD_PROBE_BYTES) }),
  ]);
  const frameOptions = page.headers.get('x-frame-options');
  const policy = page.headers.get('content-security-policy');
  const ancestors: string[] = policy?.match(/frame-ancestors[^;,]*/g) ?? [];
  return [
    verdict(
      'types',
      files.map(({ name, types, status, headers }) => {
        const type = headers.get('content-type')?.split(';')[0] ?? '-';
        return status === 'HTTP 200' ? !types.includes(type) && `${name}: ${type}` : `${name}: ${status}`;
      }),
    ),
    verdict(
      'origins',
      files.map(({ name, headers }) => headers.get('access-control-allow-origin') !== '*' && name),
    ),
    verdict('frames', [
      !policy && page.status,
      frameOptions && `X-Frame-Options: ${frameOptions}`,
      ancestors.find((rule) => rule.trim() !== 'frame-ancestors *'),
    ]),
    verdict('uploads', [upload.status !== 'HTTP 204' && upload.status]),
    verdict('proxy', [untrustedProxy]),
  ];
}

export async function checkAddress({ public: origin, loopback }: Address): Promise<Verdict[]> {
  const { hostname, protocol } = new URL(origin);
  // A redirect is reported and not followed: it could lead to a host that the operator never named.
  const call: Call = (path, init) =>
    fetch(origin + path, { ...init, redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
  const echo = await echoOf(call, origin).catch(causeOf);
  const failure = typeof echo === 'string' ? echo : undefined;
  const badCertificate = failure !== undefined && CERTIFICATE_FAULT.test(failure);
  const skipped = (check: Verdict['check']): Verdict => ({ check, state: 'skipped', detail: '' });
  const https = (): Verdict => {
    if (protocol !== 'https:') return verdict('https', ['HTTP']);
    return failure && !badCertificate ? skipped('https') : verdict('https', [failure]);
  };
  return [
    { check: 'address', state: loopback ? 'failed' : isPrivateHost(hostname) ? 'warning' : 'passed', detail: hostname },
    badCertificate ? skipped('reach') : verdict('reach', [failure]),
    https(),
    ...(typeof echo === 'string' ? RESPONSE_CHECKS.map(skipped) : await checkResponses(call, echo)),
  ];
}
