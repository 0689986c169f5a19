import { addEnvironment } from './contract';
import { baseName, extensionOf } from '../../contracts/files';
import { canEdit, COMMANDS, defineAction } from '../../core';
import { API, I18N, OPEN_MODEL, PROGRESS, QUERIES, sendFiles } from '../../services';
import { pickFiles } from '../../workbench/kit';
import { setFile } from './model';

export const uploadEnvironment = defineAction({
  id: 'lighting.upload',
  when: [canEdit],
  async run(_, get) {
    const api = get(API);
    const { record, scene } = get(OPEN_MODEL);
    const { id: uuid } = record!;
    const { variant } = scene!;
    const [chosen] = await pickFiles({ accept: '.hdr,.exr', multiple: false });
    if (!chosen) return;
    const hdrName = baseName(chosen.path);
    if (!['hdr', 'exr'].includes(extensionOf(hdrName))) throw get(I18N).error('lighting.wrongFile', { name: hdrName });
    const filter = async (): Promise<string> => {
      await sendFiles(api, uuid, [chosen]);
      const { file, jobId } = await api.call(addEnvironment, { params: { uuid } });
      await get(QUERIES).finishJob(jobId);
      return file;
    };
    const hdrFile = await get(PROGRESS).track(filter());
    if (get(OPEN_MODEL).id === uuid) await get(COMMANDS).execute(setFile.id, { hdrFile, hdrName, variant });
  },
});
