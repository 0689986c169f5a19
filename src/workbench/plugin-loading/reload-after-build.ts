import { fetchConfig } from '../../services';

const POLL_MS = 1000;

/** For `plinth plugin dev`. With unsaved edits the browser asks first, and if the user stays, again at the next build. */
export function reloadAfterBuild(build: string): void {
  setTimeout(async () => {
    // The server does not answer while it restarts.
    const latest = (await fetchConfig().catch(() => undefined))?.pluginBuild ?? build;
    if (latest !== build) location.reload();
    reloadAfterBuild(latest);
  }, POLL_MS);
}
