import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
export const BIN = join(ROOT, 'dist/node/plinth.js');

/** Node parses the machine's extra certificates at each start, and no test calls a host that they vouch for. */
const NOT_INHERITED = /^(PLINTH_|SMTP_URL|DATABASE_URL|NODE_EXTRA_CA_CERTS)/;

/** This process's environment, without the settings that would reach a Plinth by accident. */
export const inherited = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name)));

/** Runs a verb of the built `plinth` to its end. */
export function plinth(args, settings = {}, { through = [], bin = BIN } = {}) {
  const [program, ...words] = [...through, process.execPath, bin, ...args];
  return new Promise((resolve) =>
    execFile(program, words, { env: { ...inherited(), ...settings } }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

/** The message with which a server or a worker refuses to start. One that starts is stopped, and gives "started". */
export async function refusalOf(verb, settings) {
  const started = plinthProcess(verb, () => {});
  try {
    await started.start({ PLINTH_PUBLIC_URL: 'http://127.0.0.1:1', ...settings });
    return 'started';
  } catch (error) {
    return error.message;
  } finally {
    await started.stop();
  }
}

/** A `plinth serve` or `plinth worker` that can be stopped and started again. `through` is a command to run it in. */
export function plinthProcess(verb, onOutput, { through = [], bin = BIN } = {}) {
  let child;
  const self = {
    verb,
    url: '',
    up: false,
    get pid() {
      return child.pid;
    },

    async start(settings) {
      const port = verb === 'serve' ? ['--port', self.url ? new URL(self.url).port : '0'] : [];
      const [program, ...args] = [...through, process.execPath, bin, verb, ...port];
      const own = (child = spawn(program, args, { env: { ...inherited(), ...settings } }));
      own.on('exit', () => (self.up = false));
      let output = '';
      self.url = await new Promise((resolve, reject) => {
        const read = (chunk) => {
          onOutput(String(chunk));
          if (self.up) return;
          const running = /is running(?: at (\S+)|\..*)\n/.exec((output += chunk));
          if (running) resolve(running[1] ?? '');
        };
        own.stdout.on('data', read);
        own.stderr.on('data', read);
        own.on('close', () => reject(new Error(output)));
      });
      self.up = true;
    },

    async stop(signal = 'SIGTERM') {
      if (!child || child.exitCode !== null || child.signalCode) return;
      child.kill(signal);
      await once(child, 'exit');
    },
  };
  return self;
}
