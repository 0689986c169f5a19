// Building, auditing, previewing and reviewing a draft, without publishing it.
import { randomUUID } from 'node:crypto';
import {
  buildDraft,
  createPreview,
  createReviewLink,
  getAudit,
  listReviewLinks,
  revokeReviewLink,
  type ReviewLink,
} from '../../../contracts/api/publishing';
import { offeredOf } from '../../../core';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import type { Api } from '../access/api';
import type { Member } from '../companies/members';
import { viewerLink } from '../links/links';
import { viewerPageOf } from '../links/theme';
import { documentOf, requireModel, type ModelRow } from '../models/records';
import { sourceNamesOf } from '../models/sources';
import { claimId } from '../models/used-ids';
import { rulesOff } from './blocking-rules';
import { findingsOfBuild } from './builds';
import { draftOf } from './draft';
import { publishMessages } from './messages';
import { keptManifest } from './releases';
import { ensureBuilt } from './start-build';

const HOUR_MS = 3_600_000;
const MAX_REVIEW_LINKS = 50;

export function draftRoutes(api: Api, backend: Backend): void {
  const { database } = backend;

  async function addLink(row: ModelRow, caller: Member, stamp: string | null, hours: number): Promise<string> {
    const token = randomUUID();
    const now = Date.now();
    await claimId(database, token);
    await database
      .insertInto('review_links')
      .values({
        token,
        model_id: row.id,
        stamp,
        created_by: caller.sub,
        created_at: now,
        expires_at: now + hours * HOUR_MS,
      })
      .execute();
    return token;
  }

  async function reviewLinksOf(row: ModelRow): Promise<ReviewLink[]> {
    const page = await viewerPageOf(backend, row.company_id);
    const links = await database
      .selectFrom('review_links')
      .leftJoin('members', (join) =>
        join.onRef('members.sub', '=', 'created_by').on('members.company_id', '=', row.company_id),
      )
      .select(['token', 'expires_at', 'members.name'])
      .where('model_id', '=', row.id)
      .where('stamp', 'is', null)
      .where('expires_at', '>', Date.now())
      .orderBy('review_links.created_at', 'desc')
      .execute();
    return links.map(({ token, expires_at, name }) => ({
      token,
      url: viewerLink(page, { companyId: row.company_id, modelId: token }, offeredOf(documentOf(row))[0]!),
      createdBy: name ?? '',
      expiresTime: expires_at,
    }));
  }

  api(buildDraft, async ({ caller, params, body }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    const unknown = body?.document?.variants.find(({ source }) => source && !sourceNamesOf(row).includes(source));
    if (unknown) throw new HttpError(400, publishMessages.unknownSource({ index: unknown.index }));
    const saved = await draftOf(backend, row);
    const draft = await draftOf(backend, row, body?.document);
    return {
      stamp: draft.stamp,
      jobId: await ensureBuilt(backend, draft.stamp === saved.stamp ? saved : draft, caller.actor),
    };
  });

  api(getAudit, async ({ caller, params, query }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    const stamp = query.stamp ?? (await draftOf(backend, row)).stamp;
    return {
      findings: await findingsOfBuild(database, { modelId: row.id, stamp }),
      rulesOff: await rulesOff(database, backend.plugins),
    };
  });

  api(createPreview, async ({ caller, params, body }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    if (!(await keptManifest(database, row.id, body.of))) throw new HttpError(404, publishMessages.buildGone());
    return { token: await addLink(row, caller, body.of, 1) };
  });

  api(listReviewLinks, async ({ caller, params }) => ({
    items: await reviewLinksOf(await requireModel(database, caller.companyId, params.uuid)),
  }));

  api(createReviewLink, async ({ caller, params, body }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    if ((await reviewLinksOf(row)).length >= MAX_REVIEW_LINKS)
      throw new HttpError(409, publishMessages.tooManyReviewLinks({ limit: MAX_REVIEW_LINKS }));
    const jobId = await ensureBuilt(backend, await draftOf(backend, row), caller.actor);
    const token = await addLink(row, caller, null, body.days * 24);
    return { ...(await reviewLinksOf(row)).find((link) => link.token === token)!, jobId };
  });

  api(revokeReviewLink, async ({ caller, params }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    await database
      .deleteFrom('review_links')
      .where('model_id', '=', row.id)
      .where('token', '=', params.token)
      .execute();
    return {};
  });
}
