import { parseArgs } from 'node:util';
import { stopOnSignal } from '../../server/platform/monitoring/shutdown';
import { serve } from '../../server/serve';
import { explainStart, settingsForStart } from '../starting';

const text = { type: 'string' } as const;

export const usage = 'plinth serve [--port N] [--host H] [--data DIR] [--plugins FILE] [--cert FILE --key FILE]';

export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: { port: text, host: text, data: text, plugins: text, cert: text, key: text },
  });
  const settings = await settingsForStart({
    PLINTH_PORT: values.port,
    PLINTH_HOST: values.host,
    PLINTH_DATA: values.data,
    PLINTH_PLUGINS: values.plugins,
    PLINTH_CERT: values.cert,
    PLINTH_KEY: values.key,
  });
  const { address, close } = await serve(settings).catch((error: NodeJS.ErrnoException) => {
    throw explainStart(error, settings);
  });
  stopOnSignal(close, settings);

  console.log(`Plinth is running at ${address.local}`);
  if (address.public !== address.local) console.log(`Public address: ${address.public}`);
  console.log(`Data: ${settings.PLINTH_DATA}`);
}
