// Requests that are within the limits and cost the server much. Each is set up with a `share` of the largest size
// that is allowed, and returns a function that sends it.
import sharp from 'sharp';
import { expect } from 'vitest';
import { ended, macroOf } from './batches';
import { copyModel } from './catalogue';
import { boxGlb } from './models';
import { PATIENT } from './patience';
import { photo } from './photos';

const times = (count, make) => Array.from({ length: Math.round(count) }, (_, at) => make(at));
const filled = (count, value) => times(count, () => value);

async function modelOf(owner) {
  const { id } = await owner.upload({ 'box.glb': await boxGlb() });
  return { id, revision: (await owner.api('GET', `/modelSetting/${id}`)).body.revision };
}

async function addModels({ server, owner }, count) {
  const { id } = await modelOf(owner);
  const names = times(count, (at) => ({ name: `Chair ${at}` }));
  for (let at = 0; at < count; at += 5000) await copyModel(server, id, names.slice(at, at + 5000));
}

function importing({ api, companyId }, lines) {
  const body = { name: 'Heavy', content: Buffer.from(lines.join('\n')).toString('base64'), dryRun: true };
  return () => api('POST', `/catalogue/${companyId}`, body);
}

/** A TGA of one transparent colour. With run lengths, it is small however many pixels it has. */
function tga(side) {
  const header = Buffer.from([0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, side, side >> 8, side, side >> 8, 32, 8]);
  return Buffer.concat([header, Buffer.alloc(Math.ceil(side ** 2 / 128) * 5, Buffer.from([255, 40, 70, 190, 0]))]);
}

/** A zip whose directory names one empty file over and over. */
function crowdedZip(count) {
  const entry = Buffer.alloc(46);
  entry.writeUInt32LE(0x02014b50);
  entry.writeUInt16LE(700, 28);
  const end = Buffer.alloc(22);
  end.writeUInt32LE(0x06054b50);
  end.writeUInt16LE(count, 8);
  return Buffer.concat([...filled(count, Buffer.concat([entry, Buffer.from('a.usda'.padStart(700, 'a'))])), end]);
}

async function addingAsset(owner, kind, files) {
  const { id } = await modelOf(owner);
  await owner.stage(files, id);
  return () => owner.api('POST', `/model/${id}/asset`, { kind });
}

const annotated = (variants, annotations) => ({
  format: 1,
  slices: { details: { version: 1, value: { name: 'Box' } } },
  variants: times(variants, (index) => ({ index, slices: { annotations: { version: 1, value: { annotations } } } })),
});
const pins = times(100, (at) => ({ uuid: `pin-${at}`, title: '', desc: 'Solid oak, oiled', x: 0.1, y: 0.2, z: 0.3 }));

const WRONG_EDIT = { color: 0, roughness: '', metalness: '', opacity: '', emissive: 0, sheen: '', clearcoat: '' };
const wrongEdits = (count) => Object.fromEntries(times(count, (at) => [at, WRONG_EDIT]));

async function saving(owner, document) {
  const { id, revision } = await modelOf(owner);
  return () => owner.api('PUT', `/model/${id}/scene`, { revision, document });
}

export const HEAVY_REQUESTS = {
  async 'a CSV of many cells'({ owner }, share) {
    const header = ['Name', ...times(19, (at) => `Note ${at}`)];
    return importing(owner, [header.join(), ...times(99_999 * share, (at) => `Chair ${at}${',abc'.repeat(19)}`)]);
  },

  async 'a CSV that changes many models'(shop, share) {
    await addModels(shop, 10_000 * share);
    const rows = times(10_000 * share, (at) => `Chair ${at},Office; Outdoor,"2' 6""",${'Oak '.repeat(200)}`);
    return importing(shop.owner, ['Name,Categories,Width (cm),Alt text', ...rows]);
  },

  async 'the export of a large catalogue'(shop, share) {
    await addModels(shop, 50_000 * share);
    return () => shop.owner.api('GET', `/catalogue/${shop.owner.companyId}`);
  },

  async 'the preview of a photo in many sizes'({ owner }, share) {
    const picture = photo({ width: 6000 * share, height: 7000 * share, margin: 500 * share, outline: 'oval' });
    const upload = await owner.stage({ 'rug.jpg': await picture.jpeg().toBuffer() });
    const sizes = times(50 * share, (at) => ({ size: { width: 1 + at / 50, length: 2.5 } }));
    const body = { companyId: owner.companyId, upload, recipe: { kind: 'rug', sizes } };
    return () => owner.api('POST', '/generation/preview', body);
  },

  'a large TGA as a texture': ({ owner }, share) =>
    addingAsset(owner, 'texture', { 'oak.tga': tga(Math.round(8192 * Math.sqrt(share))) }),

  async 'a large PNG as a poster'({ owner }, share) {
    const side = Math.round(8192 * Math.sqrt(share));
    const blank = sharp({ create: { width: side, height: side, channels: 4, background: '#28468080' } });
    return addingAsset(owner, 'poster', { 'poster.png': await blank.png().toBuffer() });
  },

  'a USDZ of many files': ({ owner }, share) => addingAsset(owner, 'usdz', { 'own.usdz': crowdedZip(65_000 * share) }),

  async 'a large TGA as a finish'({ owner }, share) {
    const id = await owner.stage({ 'oak.tga': tga(Math.round(8192 * Math.sqrt(share))) });
    const settings = { name: 'Oak', preset: 'wood', color: '#ffffff', tileMetres: 1 };
    const body = { id, companyId: owner.companyId, ...settings, maps: { baseColor: 'oak.tga' } };
    return () => owner.api('POST', '/finish', body);
  },

  'a body with many faults'({ owner }, share) {
    const slices = Object.fromEntries(times(1000, (at) => [`s${at}`, 0]));
    return saving(owner, { format: 1, slices: {}, variants: times(200 * share, (index) => ({ index, slices })) });
  },

  'a scene with many annotations': ({ owner }, share) => saving(owner, annotated(200 * share, pins)),

  'a scene with every annotation at full length': ({ owner }, share) =>
    saving(
      owner,
      annotated(
        200 * share,
        pins.map((pin) => ({ ...pin, desc: '橡'.repeat(1000) })),
      ),
    ),

  'a scene with many faults'({ owner }, share) {
    const materials = { version: 1, value: { materialEdits: wrongEdits(10_000 * share) } };
    return saving(owner, { format: 1, slices: {}, variants: [{ index: 0, slices: { materials } }] });
  },

  async 'settings with many faults'({ owner }, share) {
    const { id } = await modelOf(owner);
    return () => owner.api('POST', '/modelSetting', { uuid: id, materialEdits: wrongEdits(10_000 * share) });
  },

  async 'a macro with many faults'({ owner }, share) {
    const macro = macroOf([['finishes.makeVariants', { finishes: filled(990_000 * share, 0) }]]);
    return () => owner.api('POST', '/batch', { macro, filter: {} });
  },

  async 'a long macro on every variant'({ server, owner }, share) {
    const { id, revision } = await modelOf(owner);
    await owner.api('PUT', `/model/${id}/scene`, { revision, document: annotated(200, []) });
    const macro = macroOf(times(500 * share, (at) => ['lighting.set', { directIntensity: at / 500 }]));
    return async () => {
      const started = await owner.api('POST', '/batch', { macro, models: [id], everyVariant: true });
      // From the database, which costs the server nothing.
      const running = () => server.sql(`select id from batches where id = '${started.body.id}' and state = 'running'`);
      await expect.poll(running, PATIENT).toEqual([]);
      return { ...started, body: await ended(owner, started) };
    };
  },

  async 'the list of many long macros'({ owner }, share) {
    const steps = filled(500, ['details.set', { categories: filled(35, 'Office') }]);
    for (let at = 0; at < 200 * share; at++)
      await owner.api('POST', '/macro', { macro: macroOf(steps, { name: `Macro ${at}` }) });
    return () => owner.api('GET', `/macros/${owner.companyId}`);
  },
};
