import { z } from 'zod';
import { describeRemedy, findingSchema, type Finding } from '../../../contracts/audit';
import { toMessage, type Message } from '../../../contracts/message';
import { validate, type Slice } from '../../../core';
import { auditedVariantOf } from '../../../core/audited-product';
import { readSetting, type StoredSettings } from '../../../core/company-setting';
import { auditMessages, remedyMessages, ruleMessages } from '../../../pipeline/audit/messages';
import type { Audited, Complaint } from '../../../pipeline/audit/rule';
import type { LoadedRule } from '../../platform/plugins/plugins';
import type { Draft } from './draft';

/** A plugin's code may not have been type-checked, so what it gives is validated. */
const complaintSchema = findingSchema.omit({ code: true, remedyDetail: true, blockedBy: true }).extend({
  values: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
});

/** Gives a plugin's texts the codes of its strings `audit.rule.ID` and `audit.remedy.ID`, which translate them. */
export function withPluginCodes<T extends Complaint & { rule: string }>(
  complaint: T,
): T & Pick<Finding, 'code' | 'values' | 'remedyDetail'> {
  const { rule, remedy, values = {} } = complaint;
  const remedyDetail = { code: `audit.remedy.${rule}`, values, message: remedy };
  return { ...complaint, code: `audit.rule.${rule}`, values, remedyDetail };
}

export const BROKEN_RULE = 'broken-rule';

/** What the rules that block Publish have covered. */
export interface Checked {
  plugins: string[];
  /** The company settings that they read, as they were stored then. */
  settings: StoredSettings;
}

/** A rule that fails becomes a finding itself, so that it is seen. */
async function findingOf(
  { id: rule, severity, plugin, check }: LoadedRule,
  audited: Audited,
): Promise<Finding | undefined> {
  try {
    const complaint = await check(audited);
    if (!complaint) return undefined;
    const given = { ...complaint, rule, severity, plugin, budget: 'Plinth' };
    return withPluginCodes(validate(complaintSchema, given, auditMessages.pluginResult()));
  } catch (error) {
    return {
      rule: BROKEN_RULE,
      severity: 'advice',
      plugin,
      budget: 'Plinth',
      ...ruleMessages['broken-rule']({ rule: String(rule), cause: toMessage(error) }),
      ...describeRemedy(remedyMessages['broken-rule']()),
    };
  }
}

function nameOf({ id, strings }: LoadedRule): Message {
  const code = `audit.name.${id}`;
  return { code, values: {}, message: strings?.en?.[code] ?? String(id) };
}

/** Runs the outside plugins' rules on the variants of one draft. */
export class PluginAudit {
  readonly checked: Checked;

  constructor(
    private readonly rules: readonly LoadedRule[],
    private readonly slices: readonly Slice[],
    private readonly draft: Draft,
  ) {
    this.checked = { plugins: rules.filter((rule) => rule.blocksPublish).map(({ plugin }) => plugin), settings: {} };
  }

  async findingsOf(index: number, built: Pick<Audited, 'facts' | 'size' | 'model'>): Promise<Finding[]> {
    const { name, document, ruleInputs } = this.draft;
    const { categories = [], settings = {} } = ruleInputs ?? {};
    const findings: Finding[] = [];
    for (const rule of this.rules) {
      const finding = await findingOf(rule, {
        ...built,
        ...auditedVariantOf(document, this.slices, index),
        name,
        categories,
        setting: (setting) => {
          if (rule.blocksPublish) this.checked.settings[setting.key] = settings[setting.key] ?? {};
          return readSetting(setting, settings);
        },
      });
      if (finding)
        findings.push(rule.blocksPublish ? { ...finding, severity: 'warning', blockedBy: nameOf(rule) } : finding);
    }
    return findings;
  }
}
