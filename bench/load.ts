// A bounded load on one loopback server, from raw sockets, so that the client costs little.
import { connect } from 'node:net';

export const show = (line) => process.stdout.write(`${line}\n`);

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

const CONNECTIONS = 50;

/** Each connection sends its next request when it has the whole of a good answer. */
async function secondsFor({ url, request }, count) {
  const start = performance.now();
  const connection = (_, number) =>
    new Promise((resolve, reject) => {
      let left = count / CONNECTIONS;
      let due = 0;
      const send = () => socket.write(request(number + left * CONNECTIONS));
      const socket = connect(Number(new URL(url).port), '127.0.0.1', send);
      socket.on('data', (data) => {
        if (!due) {
          const head = data.toString('latin1', 0, data.indexOf('\r\n\r\n') + 4);
          if (!head.startsWith('HTTP/1.1 2')) return socket.destroy(new Error(head));
          due = head.length + Number(/content-length: (\d+)/i.exec(head)?.[1] ?? 0);
        }
        due -= data.length;
        if (!due) return --left ? send() : socket.end();
      });
      socket.on('error', reject).on('close', resolve);
    });
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  return (performance.now() - start) / 1000;
}

/** Answers a second for each load: the median of five rounds, taken in turn. */
export async function ratesOf(loads, count = 10_000) {
  const times = loads.map(() => []);
  for (let round = 0; round < 5; round++)
    for (const [at, load] of loads.entries()) times[at].push(await secondsFor(load, count));
  return times.map((each) => Math.round(count / percentile(each, 0.5)));
}

export const get = (path, headers = '') => `GET ${path} HTTP/1.1\r\nHost: localhost\r\n${headers}\r\n`;
