// Models and events in numbers and states that would take too long to reach through the routes.
import { randomUUID } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fold } from '../../src/contracts/text';

const literal = (value) => (typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value));

/** Adds a draft for each entry, with the converted upload of the model `from` and the entry's own columns. */
export async function copyModel(server, from, entries) {
  const start = Date.now() - 1000 - entries.length;
  const rows = entries.map((entry, at) => ({
    id: randomUUID(),
    search_text: fold(entry.name),
    categories: '[]',
    colours: '[]',
    created_at: start + at,
    updated_at: start + at,
    audit_warnings: 0,
    ...entry,
  }));
  const own = Object.keys(rows[0]);
  const same = 'company_id, upload, source, document, revision, updated_by';
  const values = rows.map((row) => `(${own.map((column) => literal(row[column]))})`);
  await server.sql(`with copies (${own}) as (values ${values})
    insert into models (${own}, uploaded_bytes, ${same})
    select ${own.map((column) => `copies.${column}`)}, 0, ${same} from copies, models where models.id = '${from}';
    update companies set model_count = model_count + ${rows.length}
    where id = (select company_id from models where id = '${from}')`);
  return rows.map(({ id }) => id);
}

/** Gives copies their original's files, so that they have a picture and can be opened. */
export function copyFiles(server, companyId, from, ids) {
  const folder = (id) => join(server.data, 'files/models', companyId, id);
  for (const id of ids) cpSync(folder(from), folder(id), { recursive: true });
}

/** Marks a model's last job of a kind as having failed just now. */
export async function failJob(server, modelId, kind, error) {
  await server.sql(`update jobs set state = 'failed', error = ${literal(error)}, created_at = ${Date.now()}
    where id = (select id from jobs where model_id = '${modelId}' and kind = '${kind}' order by created_at desc limit 1)`);
}

/** Keeps a model's jobs waiting, behind one that is not due, until the returned function is called. */
export async function holdJobs(server, { companyId }, modelId) {
  const id = randomUUID();
  await server.sql(`insert into jobs
    (id, company_id, model_id, ordering_key, kind, payload, state, attempts, leased_until, run_at, step, progress, warnings, created_at)
    values ('${id}', '${companyId}', '${modelId}', '${modelId}', 'tidy', '{}', 'queued', 0, 0, ${Date.now() + 3_600_000}, '', 0, '[]', 0)`);
  return () => server.sql(`delete from jobs where id = '${id}'`);
}

/** Sends an event as the viewer's beacon does. */
export function sendEvent(server, event, headers = {}) {
  const body = JSON.stringify({ variant: 0, type: 'view', source: 'page', device: 'desktop', site: '', ...event });
  return fetch(`${server.url}/api/events`, { method: 'POST', body, headers });
}
