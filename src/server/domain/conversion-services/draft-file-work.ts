import sharp from 'sharp';
import { MessageError } from '../../../contracts/message';
import { loadBakes, loadPluginModels } from '../../platform/plugins/plugins';
import type { Work } from '../../platform/queue/job-kind';
import { keys } from '../../platform/storage-keys';
import { buildVariant } from '../publishing/build-variant';
import type { DraftFilePayload } from './draft-file-job';

export const work: Work<DraftFilePayload> = async (
  { variant, file, picture, ...draft },
  { files, plugins, progress },
) => {
  const [{ slices }, bakes] = await Promise.all([loadPluginModels(plugins), loadBakes(plugins)]);
  const {
    variant: { parts, background },
    warnings,
  } = await buildVariant({ draft, files, slices, bakes, progress }, variant);
  const part = picture ? parts.poster : parts.ios;
  // Only the USDZ can be absent, and then the build's one warning says why.
  if (!part) throw new MessageError(warnings[0]!);
  const content = await files.read(keys.part(draft, part.file));
  await files.write(
    keys.draft(draft, file),
    picture
      ? await sharp(content)
          .resize({ ...picture, fit: 'contain', background })
          .jpeg({ quality: 90 })
          .toBuffer()
      : content,
  );
  return { warnings };
};
