import { z } from 'zod';
import { defineEndpoint } from '../../contracts/api/endpoint';

const verdictSchema = z.object({
  check: z.enum(['address', 'reach', 'https', 'types', 'origins', 'frames', 'uploads', 'proxy', 'store', 'mail']),
  /** `skipped` when the address did not answer, or the caller has had this hour's test mails. */
  state: z.enum(['passed', 'warning', 'failed', 'skipped']),
  /** What was seen, such as a wrong media type, an error's code or the mail relay's answer. */
  detail: z.string(),
});
export type Verdict = z.infer<typeof verdictSchema>;

/** The server calls itself at its public address as a shopper's phone would, tries an upload, and mails the caller. */
export const checkSetUp = defineEndpoint({
  method: 'POST',
  path: '/setUp/check',
  access: 'companyW',
  response: z.object({ address: z.string(), verdicts: z.array(verdictSchema) }),
});
