import { z } from 'zod';
import type { DraftFinding } from '../../contracts/audit';
import { toMessage } from '../../contracts/message';
import { canEdit, COMMANDS, defineAction, type Condition, type Resolve } from '../../core';
import { Handled, I18N, OPEN_MODEL } from '../../services';
import { inEditor } from '../../workbench/kit';
import { AUDITOR } from './auditor';
import { applyFix, fixesOf } from './fixes';

const fixable = (get: Resolve): DraftFinding[] =>
  get(AUDITOR).current?.findings?.filter((finding) => fixesOf(finding, get).length) ?? [];
const hasFixes: Condition = (get) => fixable(get).length > 0 || 'audit.nothingToFix';
const upToDate: Condition = (get) => !get(AUDITOR).stale || 'audit.checkFirst';

/** Resolves with the findings. The panel shows a failure. */
export const run = defineAction({
  id: 'audit.run',
  when: [canEdit],
  async run(_, get) {
    const [findings] = await Promise.all([
      get(AUDITOR)
        .run()
        .catch((error: unknown) => Promise.reject(new Handled(toMessage(error).message))),
      inEditor(get) === true && get(COMMANDS).execute('panel.open', { panel: 'audit' }),
    ]);
    return findings;
  },
});

/** Fixes the findings of one rule, in all variants or in one, and audits again. `choice` picks among several fixes. */
export const fix = defineAction({
  id: 'audit.fix',
  args: z.object({ rule: z.string(), variant: z.int().min(0).optional(), choice: z.int().min(0).optional() }),
  when: [canEdit, upToDate, hasFixes],
  choices: {
    rule: (get) =>
      [...new Map(fixable(get).map((finding) => [finding.rule, fixesOf(finding, get)[0]!.label]))].map(
        ([value, label]) => ({ value, label }),
      ),
  },
  async run({ rule, variant, choice = 0 }, get) {
    const model = get(OPEN_MODEL);
    const { id } = model;
    const steps = fixable(get)
      .filter((finding) => finding.rule === rule && (variant === undefined || finding.variants.includes(variant)))
      .map((finding) => ({ finding, chosen: fixesOf(finding, get)[choice] }));
    if (!steps.length || steps.some(({ chosen }) => !chosen)) throw get(I18N).error('audit.nothingToFix');
    for (const { finding, chosen } of steps) await applyFix(chosen!, finding, get);
    return model.id === id ? get(COMMANDS).execute(run) : undefined;
  },
});
