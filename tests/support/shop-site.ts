// A shop's own site, on another origin than Plinth's.
import { once } from 'node:events';
import { createServer } from 'node:http';

/** A content security policy that allows only what the manual asks for. */
export const strictPolicy = (plinth) =>
  `default-src 'none'; script-src 'self' ${plinth}; connect-src ${plinth}; img-src ${plinth}; frame-src ${plinth}; style-src 'self'; require-trusted-types-for 'script'`;

const STYLE =
  'body { margin: 0; font: 16px system-ui } iframe { display: block; border: 0 } .tall { height: 3000px } .grid { display: grid; grid-template-columns: repeat(6, 1fr) }';

export async function startShopSite() {
  const files = new Map();
  const server = createServer((request, response) => {
    const file = files.get(request.url);
    response.writeHead(file ? 200 : 404, file?.headers).end(file?.content);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site = {
    url: `http://127.0.0.1:${server.address().port}`,
    add(path, type, content, headers = {}) {
      files.set(path, { content, headers: { 'content-type': type, ...headers } });
      return site.url + path;
    },
    page: (body, { policy = '', lang = 'en' } = {}) =>
      site.add(
        `/${files.size}.html`,
        'text/html; charset=utf-8',
        `<!doctype html><html lang="${lang}"><meta name="viewport" content="width=device-width"><title>Shop</title><link rel="stylesheet" href="/shop.css"><main>${body}</main>`,
        policy ? { 'content-security-policy': policy } : {},
      ),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  site.add('/shop.css', 'text/css', STYLE);
  return site;
}
