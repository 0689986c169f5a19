import { pino } from 'pino';
import type { Settings } from '../settings/settings';
import { secretHider } from './secrets';

/** While nobody reads the log, lines are dropped rather than kept in memory without end. */
const MAX_UNREAD_BYTES = 4_000_000;
const MAX_CAUSES = 3;

let hide = secretHider(process.env);
let asText = process.stderr.isTTY;

interface LoggedError {
  message: string;
  code?: string;
  stack?: string;
  cause?: LoggedError;
}

/** Logs only these fields: the others may hold an HTTP client's request or a database row. */
function describeError(error: unknown, depth = 0): LoggedError {
  if (!(error instanceof Error)) return { message: hide(String(error)) };
  const { message, code, stack = '', cause } = error as NodeJS.ErrnoException;
  return {
    message: hide(message),
    code,
    stack: hide(stack),
    cause: cause && depth < MAX_CAUSES ? describeError(cause, depth + 1) : undefined,
  };
}

function readable(line: string): string {
  const { time, level, msg, err, ...fields } = JSON.parse(line) as Record<string, string> & { err?: LoggedError };
  const details = Object.entries(fields).map(([name, value]) => ` ${name}=${JSON.stringify(value)}`);
  const head = `${time} ${level!.toUpperCase()} ${msg}${details.join('')}`;
  // What users wrote must not start a line of its own, or move the cursor.
  const lines = [head, ...(err?.stack || err?.message || '').split('\n').filter(Boolean)];
  return `${lines.map((text) => text.replace(/\p{Cc}/gu, ' ')).join('\n  ')}\n`;
}

function write(line: string): void {
  if (process.stderr.writableLength < MAX_UNREAD_BYTES) process.stderr.write(asText ? readable(line) : line);
}

/** The server's log, on standard error: `log.error({ err, modelId }, 'What happened')`. */
export const log = pino(
  {
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: {
      level: (level) => ({ level }),
      log: (fields) =>
        Object.fromEntries(
          Object.entries(fields).map(([name, value]) => [name, typeof value === 'string' ? hide(value) : value]),
        ),
    },
    serializers: { err: (error) => describeError(error), msg: (text) => hide(String(text)) },
  },
  { write },
);

/** For the `catch` of work that nobody waits for. */
export const logFailure =
  (message: string, fields: object = {}) =>
  (err: unknown): void =>
    log.error({ ...fields, err }, message);

export type LogSettings = Pick<Settings, 'PLINTH_LOG_LEVEL' | 'PLINTH_LOG_FORMAT'>;

/** A terminal gets text, and no line for each request, which would bury the links that are printed there. */
export function configureLog(settings: LogSettings): void {
  const { isTTY } = process.stderr;
  hide = secretHider({ ...process.env, ...settings });
  asText = (settings.PLINTH_LOG_FORMAT ?? (isTTY ? 'text' : 'json')) === 'text';
  log.level = settings.PLINTH_LOG_LEVEL ?? (isTTY ? 'warn' : 'info');
  // A closed log pipe must not stop the server.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
}
