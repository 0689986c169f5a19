import type { Settings } from '../settings/settings';

/** The address for quotes and questions about plans. It defaults to the sender of Plinth's mail. */
export function operatorEmail({ PLINTH_OPERATOR_EMAIL, PLINTH_MAIL_FROM }: Settings): string {
  return PLINTH_OPERATOR_EMAIL ?? /<([^<>]+)>/.exec(PLINTH_MAIL_FROM)?.[1] ?? PLINTH_MAIL_FROM;
}
