import type { Api } from '../../../server/domain/access/api';
import type { Backend } from '../../../server/platform/backend';
import { checkSetUp, type Verdict } from '../contract';
import { checkAddress } from './check';
import { checkMail } from './check-mail';
import { checkStore } from './check-store';

async function checkServer(backend: Backend, companyId: string): Promise<Verdict[]> {
  const verdicts = await checkAddress(backend.address);
  const reachable = verdicts.some(({ check, state }) => check === 'uploads' && state === 'passed');
  return [...verdicts, await checkStore(backend, companyId, reachable)];
}

export function checkRoute(api: Api, backend: Backend): void {
  const { address } = backend;
  // Callers share the check that is under way, so that none can make the server flood itself.
  let checking: Promise<Verdict[]> | undefined;
  api(checkSetUp, async ({ caller, language }) => {
    checking ??= checkServer(backend, caller.companyId).finally(() => (checking = undefined));
    const verdicts = await Promise.all([checking, checkMail(backend, caller, language)]);
    return { address: address.public, verdicts: verdicts.flat() };
  });
}
