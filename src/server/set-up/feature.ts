import { checkSetUp, type Verdict } from '../../contracts/api/set-up';
import type { Backend } from '../backend';
import { defineFeature } from '../feature';
import type { Api } from '../http/api';
import { checkAddress } from './check';
import { checkMail } from './check-mail';
import { probeRoutes } from './probes';

function checkRoute(api: Api, backend: Backend): void {
  const { address } = backend;
  // Callers share the check that is under way, so that none can make the server flood itself.
  let checking: Promise<Verdict[]> | undefined;
  api(checkSetUp, async ({ caller, language }) => {
    checking ??= checkAddress(address).finally(() => (checking = undefined));
    const verdicts = await Promise.all([checking, checkMail(backend, caller, language)]);
    return { address: address.public, verdicts: verdicts.flat() };
  });
}

export default defineFeature({ endpoints: [checkRoute], routes: [probeRoutes] });
