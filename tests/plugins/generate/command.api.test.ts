import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../../support/files';
import { photo } from '../../support/photos';
import { hung, onFloor } from '../../support/scenes';
import { BIN } from '../../support/server';

const FILES = ['poster.jpeg', 'report.json', 'scene.ar.glb', 'scene.glb', 'scene.usdz'];

async function generate(files, ...args) {
  const cwd = folderWith({ 'photos/Kilim.JPG': await photo({ margin: 20 }).jpeg().toBuffer(), ...files });
  const run = spawnSync(process.execPath, [BIN, 'generate', ...args, '--out', 'out'], { cwd, encoding: 'utf8' });
  const out = join(cwd, 'out');
  return { ...run, out, report: (folder = '') => JSON.parse(readFileSync(join(out, folder, 'report.json'), 'utf8')) };
}

it('writes the files that convert writes, with the warnings', async () => {
  const { status, stdout, out, report } = await generate({}, 'rug', 'photos/Kilim.JPG', '--size', `2'6" x 8'`);
  expect([status, readdirSync(out).toSorted(), report().sizeMetres]).toEqual([0, FILES, [0.762, 0.01, 2.4384]]);
  expect(stdout).toMatch(/Warning: 76.2 × 243.8 cm: The photo has few pixels/);
});

it('prints the corners that it found, as --corners takes them', async () => {
  const files = { 'room.jpg': await onFloor().image.jpeg().toBuffer() };
  const args = ['rug', 'room.jpg', '--size', '160x230 cm'];
  const { stdout } = await generate(files, ...args);
  expect(stdout).toMatch(/Check its corners.*In doubt/s);
  const again = await generate(files, ...args, '--corners', /Found --corners "(.+)"/.exec(stdout)[1]);
  expect([again.status, again.stdout]).toEqual([0, expect.not.stringMatching(/corners|In doubt/)]);
});

it('says how it read a table, takes answers, and gives a size its own photo', async () => {
  const files = {
    'a.csv': 'Ref,Name,Category,Size (cm),Price\nDUN-50,Dunes,Zone 4,50 x 70,35',
    'b.csv': 'name,sku,size\nDunes,DUN-50,50 x 70 cm\nDunes,DUN-30,30 x 42 cm',
    'DUN.png': await hung().png().toBuffer(),
    'DUN-30.png': await hung({ frame: '#111', mat: '#fff' }).png().toBuffer(),
  };
  const answers = [
    '--column',
    'ref=sku',
    '--column',
    'Category=kind',
    '--value',
    'Zone 4=poster',
    '--photo',
    'DUN-50=photos/Kilim.JPG',
  ];
  const { stdout } = await generate(files, 'rug', 'a.csv', '--dry-run', ...answers);
  expect(stdout).toMatch(/"Ref" as sku.*Not used: "Price".*"Zone 4" as poster.*wall-art from photos.Kilim.JPG/s);
  const { report } = await generate(files, 'wall-art', 'b.csv');
  expect(['50x70-cm', '30x42-cm'].map((size) => report(`Dunes/${size}`).sizeMetres[2])).toEqual([0.03, 0.025]);
});

it('makes what it can of a table, and names the rest', async () => {
  const table =
    'name;photo;size;kind\r\nDunes;kilim;50x70 cm\r\n;;A3\r\nOdd;kilim;24x36\r\nChair;kilim;1x1x1 m;furniture';
  const { status, stdout, stderr, out, report } = await generate(
    { 'a.csv': table },
    'wall-art',
    'a.csv',
    '--frame',
    'oak',
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Row 4: “24x36” could be in more than one unit/)]);
  expect(stdout).toMatch(/Chair.*\n {2}Skipped: furniture needs/);
  expect([readdirSync(out), report('Dunes/29.7x42-cm').sizeMetres]).toEqual([['Dunes'], [0.297, 0.42, 0.025]]);
});

it.each([
  [['rug', 'photos/Kilim.JPG', '--size', '5x8'], 1, /“5x8” could be in more than one unit/],
  [['rug', 'lost.jpg', '--size', '1x2 m'], 1, /lost.jpg: there is no such file/],
  [['rug', 'photos/Kilim.JPG', '--size', '1x2 m', '--frame', 'oak'], 2, /--frame is not for rug/],
  [['rug', 'photos/Kilim.JPG', '--size', '1x2 m', '--corners', '0,0 1,0 1,1'], 2, /--corners takes four points/],
  [['wall-art', 'photos/Kilim.JPG', '--size', 'A3', '--corners', '0,0 0,1 1,1 1,0'], 1, /run anticlockwise/],
])('refuses %j and writes nothing', async (args, code, cause) => {
  const { status, stderr, out } = await generate({}, ...args);
  expect([status, stderr, existsSync(out)]).toEqual([code, expect.stringMatching(cause), false]);
});
