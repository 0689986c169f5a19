import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

/** Another process's connection to a data folder's SQLite. It sees only what was committed, and can hold the lock. */
export function secondProcess(data, through = []) {
  const shell = join(import.meta.dirname, 'sqlite-shell.js');
  const [program, ...args] = [...through, process.execPath, shell, join(data, 'plinth.sqlite')];
  const child = spawn(program, args, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
  const waiting = new Map();
  child.on('message', ({ id, rows, error }) => waiting.get(id)(rows, error));
  let count = 0;
  return {
    sql: (sql) =>
      new Promise((resolve, reject) => {
        waiting.set(++count, (rows, error) => (error ? reject(new Error(error)) : resolve(rows)));
        child.send({ id: count, sql });
      }),
    async close() {
      child.kill('SIGKILL');
      await once(child, 'exit');
    },
  };
}
