import { parseArgs } from 'node:util';
import { stopOnSignal } from '../../server/platform/monitoring/shutdown';
import { work } from '../../server/work';
import { explainStart, settingsForStart } from '../starting';

const text = { type: 'string' } as const;

export const usage = 'plinth worker [--slots N] [--port N] [--data DIR] [--plugins FILE]';

export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { slots: text, port: text, data: text, plugins: text } });
  const settings = await settingsForStart({
    PLINTH_JOB_SLOTS: values.slots,
    PLINTH_WORKER_PORT: values.port,
    PLINTH_DATA: values.data,
    PLINTH_PLUGINS: values.plugins,
  });
  const close = await work(settings).catch((error: NodeJS.ErrnoException) => {
    throw explainStart(error, { ...settings, PLINTH_PORT: settings.PLINTH_WORKER_PORT ?? 0 });
  });
  stopOnSignal(close, settings);
  console.log(`The worker is running. Jobs at once: ${settings.PLINTH_JOB_SLOTS}`);
}
