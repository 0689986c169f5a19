// An HTTPS server on loopback, for stand-ins that Plinth reaches through its address guard.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let made;

/** One certificate for all stand-ins of a test file. */
export function loopbackCertificate() {
  if (made) return made;
  const folder = mkdtempSync(join(tmpdir(), 'plinth-tls-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, 'cert.pem');
  const keyPath = join(folder, 'key.pem');
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=localhost';
  const names = 'subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:*.stand-in.test';
  execFileSync('openssl', [...request.split(' '), '-addext', names, '-keyout', keyPath, '-out', path], {
    stdio: 'pipe',
  });
  return (made = { path, cert: readFileSync(path), key: readFileSync(keyPath) });
}

/** Give `settings` to `startServer`: they make it trust the certificate, and allow loopback. */
export async function startHttps(handle) {
  const { path, cert, key } = loopbackCertificate();
  const server = createServer({ cert, key }, handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `https://127.0.0.1:${server.address().port}`,
    settings: { NODE_EXTRA_CA_CERTS: path, PLINTH_OUTBOUND_ALLOW: '127.0.0.1' },
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
