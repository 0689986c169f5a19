// The small parsers of text that anyone can send. Each answers soon, and throws nothing but its own refusal.
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { readCsv } from '../../src/contracts/csv';
import { knownHeaders } from '../../src/contracts/match-columns';
import { parseSize, sizeSchema } from '../../src/plugins/generate/contract/dimensions';
import { modelsAmong, nameFromPath } from '../../src/contracts/files';
import { SHIPPED_FORMATS } from '../../src/contracts/formats';
import { frameDomainOf } from '../../src/contracts/frame-domains';
import { firstLanguageIn } from '../../src/contracts/language';
import { readLength } from '../../src/contracts/length';
import { readPhotoTable } from '../../src/plugins/generate/contract/table/photo-table';
import { shopOf } from '../../src/plugins/shopify/contract/shopify';
import { CsvError } from '../../src/contracts/table';
import { networkOf } from '../../src/server/platform/networks';
import { urlKey } from '../../src/server/platform/database/product-keys';
import { secretHider } from '../../src/server/platform/monitoring/secrets';
import { changedBytes, changedText, fuzzing } from '../support/fuzz';

const CPU_CAP_SECONDS = 3;
const COLUMNS = { names: { name: ['title'], size: [] } };

async function table(file, read = () => readCsv(file, knownHeaders(COLUMNS)).rows) {
  try {
    return (await read()).length;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return error.message;
  }
}

/** A good input, and what holds for any input. */
const PARSERS = {
  table: [
    'sep=;\r\nNote\r\nTitle;Size\r\n"Rug ""A""";24" x 36"\n="1";\'=2\n',
    async (text) => (await table(text)) !== undefined,
  ],
  'table of photos': [
    'name,photo,kind,size,sku,unit,url,shape,frame\nRug,a.jpg,rug,160x230,R1,cm,https://a.com/b,oval,\nRug,,,5 x 8 ft,R2,,,,oak\n',
    async (text) =>
      (await table(text, async () => (await readPhotoTable(Buffer.from(text), ['a.jpg'])).products)) !== undefined,
  ],
  size: [
    `Ø 5' 3 1/2" x 7 ft 7 in (160 x 230 cm)`,
    (text) => sizeSchema.optional().safeParse(parseSize(text).size).success,
  ],
  length: [`5' 11,5 in`, (text) => Number.isFinite(readLength(text, 'cm').metres ?? 0)],
  path: [
    'a b\\scene.GLB',
    (text) => modelsAmong([text, text], SHIPPED_FORMATS).length !== 1 && typeof nameFromPath(text) === 'string',
  ],
  domain: [
    'https://*.shop.example.com:8443/a?b',
    (text) => /^(\*\.)?[a-z0-9.-]+(:\d+)?$/.test(frameDomainOf(text) ?? 'none'),
  ],
  store: [
    'https://admin.shopify.com/store/oak-1/products?a',
    (text) => /^[a-z0-9-]+\.myshopify\.com$/.test(shopOf(text) ?? 'a.myshopify.com'),
  ],
  'product page': [
    'https://www.a.com/collections/b/products/%C3%A7/?p=1&utm_a=2',
    (text) => /^url:\w+$/.test(urlKey(text)?.key ?? 'url:0'),
  ],
  language: ['de-DE, tr;q=0.8, *', (text) => ['en', 'tr', 'ar'].includes(firstLanguageIn(text))],
  network: ['[2001:db8::ffff:192.0.2.1]:443', (text) => /^([\d.]+|[\da-f:]+\/64|unknown)$/.test(networkOf(text))],
  log: [
    'a://b:c@d/?token=e Bearer eyJf.g',
    (text) => !secretHider({ A_KEY: 'hunter22' })(`${text} hunter22`).includes('hunter22'),
  ],
};

it.each(Object.entries(PARSERS))('%s', async (_, [good, holds]) => {
  const bytewise = changedBytes(Buffer.from(good)).map(String);
  // One stretch of the input, hundreds of times over, is what makes a careless pattern slow.
  const stretched = fc
    .tuple(fc.nat(good.length), fc.integer({ min: 1, max: 4 }), fc.constantFrom(40, 2000), fc.constantFrom('', '\n!'))
    .map(([at, length, times, end]) => good.slice(0, at) + good.slice(at, at + length).repeat(times) + end);
  const { user } = process.cpuUsage();
  const runs = fuzzing(150);
  await fc.assert(
    fc.property(fc.oneof(changedText(good), bytewise, stretched), async (text) => holds(text)),
    runs,
  );
  expect(((process.cpuUsage().user - user) / 1e6) * (150 / runs.numRuns)).toBeLessThan(CPU_CAP_SECONDS);
});

it.each([
  ['a header of commas', `${','.repeat(1e6)}name\na`, /characters in a line/],
  ['line ends', `name${'\n'.repeat(1e6)}a`, /100,000 lines/],
  ['empty cells', `name\n${`${','.repeat(999)}\n`.repeat(2100)}a`, /2,000,000 cells/],
])('refuses a table that is all %s', async (_, text, cause) => {
  expect(await table(text)).toMatch(cause);
});

it('reads a table that a spreadsheet has filled up with blank rows', async () => {
  expect(await table(`name,size\r\na,b\r\n${',\r\n'.repeat(200_000)}`)).toBe(1);
});

it('takes a long run of digits for no length', () => {
  expect(readLength(`${'1'.repeat(20_000)}x\ny`, 'cm').problem.code).toBe('length.unreadable');
});
