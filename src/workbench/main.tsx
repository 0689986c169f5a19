// The workbench's entry point: the one place in the browser that knows where plugins are.
import './configure-zod';
import '@fontsource-variable/inter/wght.css';
import './shell/global.css';
import { createRoot } from 'react-dom/client';
import { MessageError } from '../contracts/message';
import { hostMessages, messageOf, type Plugin } from '../core';
import { fetchConfig } from '../services';
import { reloadAfterBuild } from './plugin-loading/reload-after-build';
import { App } from './shell/App';
import { startWorkbench } from './start';

const PLUGINS = import.meta.glob<Plugin>('../plugins/*/index.ts', { import: 'default' });
const splash = document.querySelector('#splash')!;

async function main(): Promise<void> {
  const config = await fetchConfig();
  if (config.pluginBuild) reloadAfterBuild(config.pluginBuild);
  const sources = config.plugins.map((id) => ({
    id,
    load: PLUGINS[`../plugins/${id}/index.ts`] ?? (() => Promise.reject(new MessageError(hostMessages.notInBuild()))),
  }));
  const unlisted = Object.entries(PLUGINS)
    .map(([path, load]) => ({ id: path.split('/')[2]!, load }))
    .filter(({ id }) => !config.plugins.includes(id));
  const { get, router } = await startWorkbench(config, sources, unlisted);
  createRoot(document.querySelector('#root')!).render(
    <App get={get} router={router} onShown={() => splash.remove()} />,
  );
}

main().catch((error: unknown) => {
  splash.append(
    Object.assign(document.createElement('p'), {
      textContent: `Plinth could not start (${messageOf(error)}). Reload the page to try again.`,
    }),
  );
});
