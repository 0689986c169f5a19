import { canEdit, COMMANDS, defineAction } from '../../core';
import { API, OPEN_MODEL, uploadAsset } from '../../services';
import { pickFiles } from '../../workbench/kit';
import { setUsdz } from './model';

export const replaceUsdz = defineAction({
  id: 'ar.replaceUsdz',
  when: [canEdit],
  async run(_, get) {
    const model = get(OPEN_MODEL).record!;
    const [chosen] = await pickFiles({ accept: '.usdz', multiple: false });
    const usdzFile = chosen && (await uploadAsset(get(API), model, 'usdz', chosen));
    if (usdzFile && get(OPEN_MODEL).id === model.id)
      await get(COMMANDS).execute(setUsdz, { usdzFile, usdzName: chosen.path });
  },
});
