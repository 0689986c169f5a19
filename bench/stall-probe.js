// Asks for /healthz without a pause, from a thread of its own. It notes the longest wait, and the most CPU time that
// the serving thread spent between two answers, which other programs on the machine do not add to. Linux only.
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';

const { url, pid } = workerData;
/** On a new connection each time, since a stalled server drops one that it takes for idle. */
const ask = () =>
  new Promise((resolve) => get(`${url}/healthz`, { agent: false }, (answer) => resolve(answer.resume())));
const servingMs = () => parseInt(readFileSync(`/proc/${pid}/task/${pid}/schedstat`, 'utf8')) / 1e6;

const stop = new AbortController();
parentPort.once('message', () => stop.abort());
await ask();
parentPort.postMessage('ready');

const longest = { waitMs: 0, busyMs: 0 };
while (!stop.signal.aborted) {
  const served = servingMs();
  await sleep(2);
  const start = performance.now();
  await ask();
  longest.waitMs = Math.max(longest.waitMs, performance.now() - start);
  longest.busyMs = Math.max(longest.busyMs, servingMs() - served);
}
parentPort.postMessage(longest);
