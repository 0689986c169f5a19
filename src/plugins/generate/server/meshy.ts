// Meshy's API, version 2.
import { z } from 'zod';
import type { Message } from '../../../contracts/message';
import { retryAfterMs } from '../../../server/platform/outbound/retry-after';
import type { Settings } from '../../../server/platform/settings/settings';
import { providerMessages } from './messages';
import { ProviderError, type Provider } from './provider';

const REQUEST_MS = 60_000;
const MAX_CAUSE = 300;
/** Errors that occur before the request is sent. */
const NOT_SENT = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

const faultSchema = z.object({ type: z.string().nullish(), code: z.string().nullish(), message: z.string().nullish() });
const taskSchema = z.object({
  id: z.string().min(1),
  status: z.string().optional(),
  task_error: faultSchema.nullish(),
  output: z.object({ model_urls: z.object({ glb: z.string().nullish() }).nullish() }).nullish(),
});

type Fault = z.infer<typeof faultSchema> | null | undefined;

const isModerated = (fault: Fault): boolean => fault?.code?.startsWith('moderation') ?? false;

const causeOf = (fault: Fault): string | Message =>
  (fault?.message || fault?.code)?.replace(/\p{Cc}/gu, ' ').slice(0, MAX_CAUSE) || providerMessages.noReason();

function errorOf({ status, headers }: Response, body: unknown): ProviderError {
  if (status === 401) return new ProviderError(providerMessages.keyRefused(), 'refused');
  if (status === 402) return new ProviderError(providerMessages.noCredit(), 'refused');
  const fault = z
    .union([z.object({ error: faultSchema }).transform(({ error }) => error), faultSchema])
    .safeParse(body).data;
  if (isModerated(fault)) return new ProviderError(providerMessages.photoRefused(), 'refused');
  const outcome = status === 429 || status === 503 ? 'later' : status >= 400 && status < 500 ? 'refused' : 'unknown';
  return new ProviderError(
    providerMessages.badStatus({ status, cause: causeOf(fault) }),
    outcome,
    retryAfterMs(headers),
  );
}

export function meshy(settings: Settings): Provider {
  async function call(path: string, signal: AbortSignal, body?: object): Promise<z.infer<typeof taskSchema>> {
    const answer = await fetch(settings.PLINTH_MESHY_URL.replace(/\/$/, '') + path, {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Bearer ${settings.PLINTH_MESHY_KEY}`,
        ...(body && { 'content-type': 'application/json' }),
      },
      body: body && JSON.stringify(body),
      redirect: 'error',
      signal: AbortSignal.any([signal, AbortSignal.timeout(REQUEST_MS)]),
    }).catch(({ cause, message }: Error & { cause?: { code?: string } }) => {
      throw new ProviderError(
        providerMessages.unreachable({ cause: cause?.code ?? message }),
        NOT_SENT.includes(cause?.code ?? '') ? 'later' : 'unknown',
      );
    });
    const json: unknown = await answer.json().catch(() => undefined);
    const task = answer.ok && taskSchema.safeParse(json).data;
    if (!task) throw errorOf(answer, json);
    return task;
  }

  return {
    async start(jpeg, signal) {
      const task = await call('/image-to-3d', signal, {
        image_url: `data:image/jpeg;base64,${Buffer.from(jpeg).toString('base64')}`,
        ai_model: settings.PLINTH_MESHY_MODEL,
        // Without it, the model has no texture.
        texture_model: settings.PLINTH_MESHY_TEXTURE_MODEL,
      });
      return task.id;
    },

    async progress(id, signal) {
      const { status, task_error: fault, output } = await call(`/tasks/${encodeURIComponent(id)}`, signal);
      const glbUrl = output?.model_urls?.glb;
      if (status === 'SUCCEEDED')
        return glbUrl ? { state: 'done', glbUrl } : { state: 'failed', cause: providerMessages.noGlb(), again: false };
      if (status === 'CANCELED') return { state: 'failed', cause: providerMessages.cancelled(), again: false };
      if (status !== 'FAILED') return { state: 'working' };
      if (isModerated(fault)) return { state: 'failed', cause: providerMessages.photoRefused(), again: false };
      return {
        state: 'failed',
        cause: providerMessages.failed({ cause: causeOf(fault) }),
        again: !fault?.type?.includes('invalid'),
      };
    },
  };
}
