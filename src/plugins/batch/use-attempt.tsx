import { useState, type ReactNode } from 'react';
import { toMessage, type Message } from '../../contracts/message';
import { Handled } from '../../services';
import { Banner, useT } from '../../workbench/kit';

export const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'nearest' });

/** Runs a dialog's command. A failure shows in the dialog, which keeps what was chosen. */
export function useAttempt(): { busy: boolean; failure: ReactNode; attempt(work: () => Promise<unknown>): void } {
  const t = useT();
  const [{ busy, cause }, setState] = useState<{ busy: boolean; cause?: Message }>({ busy: false });
  return {
    busy,
    failure: cause && (
      <div ref={reveal}>
        <Banner intent="error">{t(cause)}</Banner>
      </div>
    ),
    attempt(work) {
      setState({ busy: true });
      work().then(
        () => setState({ busy: false }),
        (error: unknown) => setState({ busy: false, cause: error instanceof Handled ? undefined : toMessage(error) }),
      );
    },
  };
}
