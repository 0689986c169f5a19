import { canEdit, COMMANDS, defineAction } from '../../core';
import { hasStage, VIEWPORT } from '../viewport/api';
import { set } from './model';

export const useAsStart = defineAction({
  id: 'camera.useAsStart',
  when: [canEdit, hasStage],
  run(_, get) {
    const { x, y, z } = get(VIEWPORT).stage!.view.asStart();
    return get(COMMANDS).execute(set, { cameraPositionX: x, cameraPositionY: y, cameraPositionZ: z });
  },
});
