import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { folderWith } from '../support/files';
import { boxGlb, boxGltf } from '../support/models';
import { BIN } from '../support/server';

const FILES = ['poster.jpeg', 'report.json', 'scene.ar.glb', 'scene.glb', 'scene.usdz'];
const SHELF = 'mtllib shelf.mtl\nv 0 0 0\nv 180 0 0\nv 0 90 0\nusemtl Oak\nf 1 2 3\n';

function convert(files, ...args) {
  const cwd = folderWith(files);
  const run = spawnSync(process.execPath, [BIN, 'convert', ...args, '--out', 'out'], { cwd, encoding: 'utf8' });
  const out = join(cwd, 'out');
  return {
    ...run,
    out,
    read: (name) => readFileSync(join(out, name)),
    report: (folder = '') => JSON.parse(readFileSync(join(out, folder, 'report.json'), 'utf8')),
  };
}

it('writes the five files with a report that matches them, and the same bytes again', async () => {
  const files = await boxGltf();
  const first = convert(files, 'model.gltf');
  const second = convert(files, '.');
  expect([first.status, first.stderr, readdirSync(first.out).toSorted()]).toEqual([0, '', FILES]);
  expect(first.stdout).toMatch(/\[3\/3\][^]*1 × 0\.5 × 0\.25 m, 12 triangles/);
  expect(first.report()).toMatchObject({
    sizeMetres: [1, 0.5, 0.25],
    triangles: 12,
    drawCalls: 1,
    textureMemoryBytes: Math.round((32 * 32 * 16) / 3),
    findings: [],
  });
  for (const [name, { bytes }] of Object.entries(first.report().files)) expect(first.read(name)).toHaveLength(bytes);
  for (const name of FILES) expect(first.read(name).equals(second.read(name))).toBe(true);
});

it('shows a guessed size with the other units, takes a unit, and reports each finding with its remedy', () => {
  const files = { 'shelf.obj': SHELF, 'shelf.mtl': 'newmtl Oak\nmap_Kd oak.png' };
  expect(convert(files, 'shelf.obj').stdout).toMatch(
    /1\.8 × 0\.9 × 0 m \(guessed: cm\)[^]*--unit mm: 0\.18 ×[^]*The texture oak\.png is missing/,
  );
  const { sizeMetres, findings } = convert(files, 'shelf.obj', '--unit', 'm', '--up', 'z').report();
  expect(sizeMetres.map(Math.round)).toEqual([180, 0, 90]);
  expect(findings.slice(0, 2)).toMatchObject([
    { rule: 'size', severity: 'warning', remedy: expect.stringContaining('unit') },
    { rule: 'missing-files', message: expect.stringContaining('oak.png') },
  ]);
});

it('makes a folder for each of several models, and one failure stops no other', async () => {
  const zip = zipSync({ Lamp: await boxGltf(), '__MACOSX/Lamp/._model.gltf': Uint8Array.of(0) });
  const run = convert(
    {
      'in/a/chair.glb': await boxGlb(),
      'in/b/chair.glb': await boxGlb(),
      'in/b/chair.obj': SHELF,
      'in/broken.glb': 'notes',
      'in/more.zip': zip,
    },
    'in',
  );
  expect([run.status, readdirSync(run.out).toSorted()]).toEqual([1, ['Lamp', 'chair', 'chair 2']]);
  expect(run.stderr).toMatch(/^broken\.glb: [^\n]*\n$/);
  expect([run.stdout.includes('Skipped chair.obj'), run.report('Lamp').source.missing]).toEqual([true, []]);
});

it('leaves out a closed format, a damaged inner zip and a zip with no model beside a good model', async () => {
  const note = Buffer.from('note');
  const good = zipSync({ 'chair.glb': await boxGlb(), 'chair.max': note, 'source.zip': note });
  const run = convert(
    { 'in/chair.zip': good, 'in/chair.rar': note, 'in/maps.zip': zipSync({ 'oak.png': note }) },
    'in',
  );
  expect([run.status, run.stderr, readdirSync(run.out).toSorted()]).toEqual([0, '', FILES]);
  expect(run.stdout).toMatch(/skipped\. source\.zip: the zip is damaged[^]*Skipped maps\.zip/);
});

it.each([
  [['lost.glb'], 1, /^lost\.glb: there is no such file/],
  [['notes.txt'], 1, /^notes\.txt: File is not supported/],
  [['bed.c4d'], 1, /^bed\.c4d: .*In Cinema 4D/],
  [['agency'], 1, /^agency: there is no model in this folder\. bed\.blend: .*In Blender/],
  [['bed.zip'], 1, /^bed\.zip: there is no model in it\. bed\.skp: .*In SketchUp/],
  [['half.glb'], 1, /^half\.glb: the file is cut short/],
  [['half.glb', '--unit', 'yd'], 2, /^--unit takes m, cm, mm, in, ft/],
])('refuses %j with exit %d, the cause and no files', async (args, status, message) => {
  const run = convert(
    {
      'bed.c4d': '',
      'agency/bed.blend': '',
      'bed.zip': zipSync({ 'bed.skp': Uint8Array.of(1) }),
      'notes.txt': 'Hello',
      'half.glb': (await boxGlb()).subarray(0, 900),
    },
    ...args,
  );
  expect([run.status, existsSync(run.out)]).toEqual([status, false]);
  expect(run.stderr).toMatch(message);
  expect(run.stderr).not.toMatch(/\n\s+at /);
});

it('says how to turn back a fix that rests on a name, and does so', () => {
  const files = { 'a.obj': 'o Top\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no UCX_Top\nv 2 0 0\nv 0 2 0\nf 1 4 5\n' };
  const fixed = convert(files, 'a.obj');
  expect(fixed.stdout).toContain('UCX_Top. To turn this back, add --ignore collisionHulls');
  expect(fixed.report().sizeMetres).toEqual([1, 1, 0]);
  expect(convert(files, 'a.obj', '--ignore', 'hidden,collisionHulls').report().sizeMetres).toEqual([2, 2, 0]);
  expect(convert(files, 'a.obj', '--ignore', 'hulls')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--ignore takes hidden'),
  });
});
