// The editor without a browser: edits on a scene, and the server's own bake of the result.
import { argumentsOf, emptyDocument, presentSlice, Scene, variantIndices, withUploadVariants } from '../../src/core';
import { alikeOf, replaceSource } from '../../src/plugins/variants/model';
import { factsOf } from '../../src/pipeline/audit/facts';
import { makeEditable } from '../../src/pipeline/import/make-editable';
import { readGlb, writeGlb } from '../../src/pipeline/io';
import { loadBakes, loadPluginModels } from '../../src/server/platform/plugins/plugins';
import { contentHash } from '../../src/server/platform/storage-keys';
import { bakedModel } from '../../src/server/domain/publishing/baked-model';

const PLUGINS = [
  'details',
  'variants',
  'materials',
  'transform',
  'prepare',
  'annotations',
  'finishes',
  'poster',
  'ar',
  'lighting',
];

export async function workshop(model) {
  const [{ slices }, bakes] = await Promise.all([loadPluginModels(PLUGINS), loadBakes(PLUGINS)]);
  const files = new Map();
  const sources = new Map();
  const keep = (content, extension) => {
    const name = `${contentHash(content)}.${extension}`;
    files.set(name, content);
    return name;
  };
  const convert = async (document) => {
    makeEditable(document);
    const glb = await writeGlb(document);
    return { file: keep(glb, 'glb'), facts: factsOf(await readGlb(glb)) };
  };
  const source = await convert(model);
  const add = async (document) => {
    const next = await convert(document);
    const name = keep(Buffer.from(JSON.stringify(next)), 'json');
    sources.set(name, next);
    return name;
  };
  const scene = new Scene(
    withUploadVariants(emptyDocument(), slices, 0, source.facts),
    (name) => (sources.get(name) ?? source).facts,
    { slices: () => slices },
  );

  return {
    scene,
    keep,
    /** Stores a further source, and returns its name. */
    add,
    /** The source on screen, without any edit. */
    source: () => readGlb(files.get((sources.get(scene.source) ?? source).file)),
    /** A slice as visitors get it for the variant on screen. */
    shown: (slice) => presentSlice(slice, scene.context),
    run(edit, input = {}) {
      const { variant, ...args } = argumentsOf(edit).parse(input);
      scene.commit(edit, args, variant);
    },
    async baked(index = scene.variant) {
      const store = { read: async (key) => files.get(key.split('/').at(-1)) };
      return (
        await bakedModel({ companyId: '', modelId: '', source, document: scene.document }, index, store, bakes)
      ).model();
    },
    /** In all variants, or in those that are like the `leader`. */
    async replace(document, leader?) {
      const name = await add(document);
      const { factsOf: factsOfSource, document: before, variant } = scene;
      const file = { source: name, factsOf: factsOfSource };
      const variants = leader === undefined ? variantIndices(before) : alikeOf(before, slices, leader, file);
      const result = replaceSource(before, slices, { ...file, variants });
      scene.replace('replace', result.document);
      scene.showVariant(variant);
      return result.losses;
    },
  };
}
