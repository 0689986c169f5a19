import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Stands before one of the test's own services, as a second address that can be cut or frozen. */
export async function startRelay(url) {
  const target = new URL(url);
  const sockets = new Set();
  let connections = 0;
  let frozen = false;
  let sent = 0;
  let dropsAt = [];
  const dropAll = () => sockets.forEach((socket) => socket.destroy());
  const relay = createServer((near) => {
    connections++;
    const far = connect(Number(target.port), target.hostname);
    near.on('data', ({ length }) => {
      sent += length;
      if (sent <= (dropsAt[0] ?? Infinity)) return;
      dropsAt.shift();
      dropAll();
    });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from
        .on('error', () => {})
        .on('close', () => (sockets.delete(from), to.end()))
        .pipe(to);
      if (frozen) from.pause();
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const { port } = relay.address();
  return {
    url: Object.assign(new URL(url), { port }).href,
    get connections() {
      return connections;
    },
    cut() {
      relay.close();
      dropAll();
    },
    /** The bytes that clients have sent through it. */
    get sent() {
      return sent;
    },
    /** Drops every connection each time that clients have sent this many bytes from now. */
    dropAfter(...bytes) {
      dropsAt = bytes.map((each) => sent + each);
    },
    /** Nothing passes and nothing closes, as with a machine that has stopped. New connections may be spared. */
    freeze({ newOnesToo = true } = {}) {
      frozen = newOnesToo;
      for (const socket of sockets) socket.pause();
    },
    thaw() {
      frozen = false;
      for (const socket of sockets) socket.resume();
    },
    restore: () => once(relay.listen(port, '127.0.0.1'), 'listening'),
  };
}
