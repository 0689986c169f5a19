// A small shop's stock list and photos, as a shop would have them.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SHARED } from '../../support/files';
import { photo } from '../../support/photos';

const FOLDER = join(SHARED, 'photos/shop');
export const LIST = 'stock list.csv';

const ROWS = [
  'Item Code,Product Name,Category,Colour,Size (cm),Price,Stock',
  'ALBA-CRM-120,Alba Berber Rug,Rugs,Cream,120 x 170,£129,4',
  'ALBA-CRM-160,Alba Berber Rug,Rugs,Cream,160 x 230,£219,7',
  'HERIZ-RED-160,Heriz Medallion Rug,Rugs,Red,160 x 230,£299,3',
  'JUTE-RND-120,Braided Jute Circle,Round Rugs,Natural,120 round,£79,9',
  'NOIR-CHR-160,Noir Chevron Shaggy,Rugs,Charcoal,160 x 230,£159,6',
  'OSLO-BLU-160,Oslo Vintage Rug,Rugs,Blue,160 x 230,£199,6',
  'SAHARA-5070,Sahara Exhibition Print,Prints,,50 x 70,£35,20',
];

/** A rug that lies in a room, seen at an angle. */
export function rugInRoom() {
  const room = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300">
    <rect width="400" height="300" fill="#96603f"/><rect width="400" height="90" fill="#e8e4dc"/>
    <rect x="100" y="30" width="200" height="70" fill="#7d8678"/>
    <path d="M100 115H300L370 275H30Z" fill="#e3dfd0"/><path d="M110 124H290L345 260H55Z" fill="#3f6ea0"/></svg>`;
  return photo({ width: 400, height: 300 })
    .composite([{ input: Buffer.from(room) }])
    .jpeg()
    .toBuffer();
}

async function drawnShop() {
  const jpeg = (options) => photo(options).jpeg().toBuffer();
  return {
    [LIST]: Buffer.from(`${ROWS.join('\r\n')}\r\n`),
    'ALBA-CRM_1.jpg': await jpeg({ margin: 20 }),
    'HERIZ-RED_1.jpg': await jpeg({ margin: 20, design: 'medallion' }),
    'JUTE-RND_1.jpg': await jpeg({ margin: 20, height: 160, outline: 'ellipse' }),
    'NOIR-CHR_1.jpg': await jpeg({ margin: 24, background: '#f1f1f1' }),
    'OSLO-BLU_1.jpg': await rugInRoom(),
    'SAHARA_1.jpg': await jpeg({ width: 150, height: 210, design: 'sunset' }),
  };
}

/** The files by their names. Without the shared shop, or with DRAWN_SHOP set, they are a smaller one's with its traits. */
export const shopFiles = async () =>
  existsSync(FOLDER) && !process.env.DRAWN_SHOP
    ? Object.fromEntries(readdirSync(FOLDER).map((name) => [name, readFileSync(join(FOLDER, name))]))
    : drawnShop();

/** Opens the browser's picker with a button, and chooses these files. */
export async function chooseFiles(page, button, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button.click()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: 'application/octet-stream',
      buffer: Buffer.from(content as Buffer),
    })),
  );
}
