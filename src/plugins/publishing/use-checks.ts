import { useContext, useEffect, useState } from 'react';
import { getAudit } from '../../contracts/api/publishing';
import type { DraftFinding } from '../../contracts/audit';
import type { SceneDocument } from '../../contracts/document';
import { toMessage, type Message } from '../../contracts/message';
import type { Resolve } from '../../core';
import { API, OPEN_MODEL, QUERIES } from '../../services';
import { ServicesContext } from '../../workbench/kit';
import { hasBlockingRules } from './actions';
import { build } from './api';

export interface Checks {
  running?: boolean;
  blockers: DraftFinding[];
  rulesOff?: Message;
  /** Why they could not run. Publish may still be tried, since the server checks again. */
  error?: Message;
}

async function check(get: Resolve, document: SceneDocument): Promise<Checks> {
  const uuid = get(OPEN_MODEL).id!;
  const stamp = await build(get(API), get(QUERIES), uuid, document, () => undefined);
  const { findings = [], rulesOff } = await get(QUERIES).fetch(getAudit, { params: { uuid }, query: { stamp } });
  return { blockers: findings.filter(({ blockedBy }) => blockedBy), rulesOff };
}

/** Runs the rules that block Publish, if there are any. Publish then reuses the files that this makes. */
export function useChecks(document: SceneDocument): Checks | undefined {
  const get = useContext(ServicesContext);
  const [done, setDone] = useState<{ of: SceneDocument; checks: Checks }>();
  const isNeeded = hasBlockingRules(get);
  useEffect(() => {
    let isCurrent = true;
    if (isNeeded)
      void check(get, document)
        .catch((error: unknown) => ({ blockers: [], error: toMessage(error) }))
        .then((checks) => isCurrent && setDone({ of: document, checks }));
    return () => void (isCurrent = false);
  }, [get, document, isNeeded]);
  if (!isNeeded) return undefined;
  return done?.of === document ? done.checks : { running: true, blockers: [] };
}
