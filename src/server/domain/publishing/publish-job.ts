import type { Actor } from '../../../contracts/actor';
import type { Message } from '../../../contracts/message';
import { offeredOf, orphanedSlices } from '../../../core';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { HttpError } from '../../platform/errors/http-error';
import type { JobKind } from '../../platform/queue/job-kind';
import { authorOf } from '../companies/actors';
import { lockCompany } from '../companies/quota';
import { showInLibrary } from '../models/records';
import { blockedMessage, uncheckedRefusal } from './blocking-rules';
import { buildJob } from './build-job';
import { recordBuild } from './builds';
import type { BuiltDraft, Draft } from './draft';
import { heldBackOf, joinRelease, selectedOf, type VariantChoice } from './join-release';
import { changeLive } from './live';
import { publishMessages } from './messages';

/** `variants` are those to build. A job that an earlier release queued has no `turn` and no `actor`. */
export type PublishPayload = Draft &
  VariantChoice & { revision: number; publishedBy: string; turn?: number; actor?: Actor };

/** Puts a build live. Every part is stored by now, so a visitor sees the whole release or the one before. */
export async function releaseBuild(
  transaction: Database,
  draft: PublishPayload,
  built: BuiltDraft,
  backend: Backend,
): Promise<Message | undefined> {
  const { companyId, modelId, document, source, revision, publishedBy, turn = 0 } = draft;
  await lockCompany(transaction, companyId);
  const unchecked = await uncheckedRefusal(transaction, backend.plugins, companyId, built);
  let chosen: number[] = [];
  const refusal = await changeLive(
    backend,
    transaction,
    { companyId, modelId },
    {
      type: 'published',
      actor: authorOf(publishedBy, draft.actor).actor,
      turn,
      keep: backend.settings.PLINTH_KEEP_RELEASES,
      make(live) {
        // Chosen again, since a publish that was ahead in the queue may have held a variant back.
        chosen = selectedOf(document, draft, live).filter((index) => draft.variants?.includes(index) ?? true);
        if (!chosen.length) return publishMessages.allHeldBack();
        const blocked = unchecked ?? blockedMessage(built.findings, built.release, chosen);
        if (blocked) return blocked;
        const release = joinRelease(built.release, document, chosen, live?.release);
        const heldBack = heldBackOf(document, chosen, live);
        // A variant that stays as it is live still lacks what it lacked.
        const earlier = release.variants.length > chosen.length ? live!.leftOut : [];
        const leftOut = [...new Set([...orphanedSlices(document, backend.plugins.slices), ...earlier])];
        return { revision, document, source, release, heldBack, leftOut, publishedBy };
      },
    },
  );
  if (refusal) return refusal;
  if (!draft.variants) await recordBuild(transaction, draft, built);
  const shown = built.release.variants[0]!.index;
  // The library now shows the model as it is published.
  if (shown === offeredOf(document)[0] && chosen.includes(shown))
    await showInLibrary(transaction, modelId, {
      thumbnail: built.thumbnail,
      colours: draft.variants ? undefined : built.colours,
    });
  return undefined;
}

export const publishJob: JobKind<PublishPayload, BuiltDraft> = {
  name: 'publish',
  priority: 'high',
  shown: true,
  mayPublish: true,
  loadWork: buildJob.loadWork,
  async finish(...given) {
    const refusal = await releaseBuild(...given);
    if (refusal) throw new HttpError(409, refusal);
  },
};
