import { canEdit, COMMANDS, COMPANY_SETTINGS, defineAction, USER, WORKSPACE } from 'plinth/plugin';
import { care, policy, set } from './model';

export const useStandard = defineAction({
  id: 'care-label.useStandard',
  when: [canEdit],
  run: (_, get) => get(COMMANDS).execute(set, { advice: get(COMPANY_SETTINGS).read(policy).standardAdvice }),
});

export const sign = defineAction({
  id: 'care-label.sign',
  when: [canEdit],
  run(_, get) {
    const { staffNote } = get(WORKSPACE).scene!.read(care);
    return get(COMMANDS).execute(set, { staffNote: `${staffNote} ✓ ${get(USER).current!.name}` });
  },
});
