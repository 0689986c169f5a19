import { warningsOf } from '../../../contracts/conversion';
import type { GeneratedModel } from '../pipeline/assemble';
import { scaledTo } from '../pipeline/furniture';
import { listedFiles } from '../../../pipeline/import/file-set';
import { importModel } from '../../../pipeline/import/import-model';
import { makeEditable } from '../../../pipeline/import/make-editable';
import { thumbnailOf } from '../../../pipeline/poster/pictures';
import { renderPoster } from '../../../pipeline/poster/poster';
import { keepDraft } from '../../../server/domain/models/drafts';
import { PICTURE_SIDE } from '../../../server/domain/models/store-source';
import { readSource } from '../../../server/domain/models/sources';
import { work as build } from '../../../server/domain/publishing/build-work';
import { checkBuildable, stampOf } from '../../../server/domain/publishing/draft';
import { ruleInputsOf } from '../../../server/domain/publishing/rule-changes';
import type { FileStore } from '../../../server/platform/files/file-store';
import { loadPluginModels } from '../../../server/platform/plugins/plugins';
import type { Work } from '../../../server/platform/queue/job-kind';
import { keys } from '../../../server/platform/storage-keys';
import { isUnseenDoubt } from '../contract/doubts';
import type { GeneratePayload, GenerateResult } from './generate-job';
import { keepSource, makeSizes } from './make-sources';
import { withSizes, type SizeSource } from './sizes';

const PROVIDED = 'The provider’s model.glb';

async function make(order: GeneratePayload, files: FileStore): Promise<GeneratedModel[]> {
  const { recipe, provided } = order;
  if (!provided) return makeSizes(order, files);
  const listed = listedFiles(new Map([[PROVIDED, () => files.read(keys.draft(order, provided))]]));
  const { document } = await importModel(listed, PROVIDED);
  makeEditable(document);
  return recipe.sizes.map(({ size }) => scaledTo(document, size));
}

export const work: Work<GeneratePayload, GenerateResult> = async (order, context) => {
  const { files, plugins, progress } = context;
  const { companyId, modelId, before } = order;
  progress('reading', 0.05);
  const made = await make(order, files);
  const sources: SizeSource[] = [];
  for (const [at, each] of made.entries()) {
    const { source, description } = await keepSource(order, files, each, at);
    const inDoubt = each.notes.some((note) => isUnseenDoubt(note, order.unseen?.[at]));
    sources.push({ source, inDoubt, name: await keepDraft(files, order, description, 'json') });
  }
  const earlier: GenerateResult['earlier'] = {};
  for (const name of before.upload.sources ?? []) {
    const { file, facts, conversion } = await readSource(files, order, name);
    earlier[name] = { file, facts, conversion };
  }
  const ofAllSizes = sources.flatMap(({ source }) => warningsOf(source.conversion));
  const warnings = [...new Map(ofAllSizes.map((warning) => [warning.message, warning])).values()];

  const inDoubt = order.publish && sources.some((source) => source.inDoubt);
  if (!order.publish || inDoubt) {
    progress('poster', 0.7);
    const { jpeg, colours } = await renderPoster(made[0]!.document, {
      side: PICTURE_SIDE,
      wall: order.recipe.kind === 'wall-art',
    });
    const thumbnail = await keepDraft(files, order, await thumbnailOf(jpeg), 'jpeg');
    return { sources, earlier, thumbnail, colours, plugins, warnings, inDoubt };
  }

  const models = await loadPluginModels(plugins);
  const { name, document, source } = withSizes(before, order, sources, earlier, models.slices);
  const ruleInputs = ruleInputsOf(models, order.companySettings ?? {}, before.categories);
  const inputs = { name, source, document, ruleInputs };
  const draft = { companyId, modelId, ...inputs, stamp: stampOf(models, inputs) };
  checkBuildable({ plugins: models }, draft);
  const built = await build(draft, { ...context, progress: (step, done) => progress(step, 0.2 + 0.8 * done) });
  const { thumbnail, colours } = built;
  return {
    sources,
    earlier,
    thumbnail,
    colours,
    plugins,
    warnings: [...warnings, ...built.warnings],
    published: { draft, built },
  };
};
