import { z } from 'zod';
import { describeRemedy, findingSchema, type Finding } from '../../../contracts/audit';
import { toMessage } from '../../../contracts/message';
import { validate } from '../../../core';
import { auditMessages, remedyMessages, ruleMessages } from '../../../pipeline/audit/messages';
import type { Audited, Complaint } from '../../../pipeline/audit/rule';
import type { LoadedRule } from '../../platform/plugins/plugins';

/** A plugin's code may not have been type-checked, so what it gives is validated. */
const complaintSchema = findingSchema.omit({ code: true, remedyDetail: true }).extend({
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

/** A rule that fails becomes a finding itself, so that it is seen and does not block publishing. */
export async function pluginFindings(rules: readonly LoadedRule[], audited: Audited): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { id: rule, severity, plugin, check } of rules) {
    try {
      const complaint = await check(audited);
      if (!complaint) continue;
      const given = { ...complaint, rule, severity, plugin, budget: 'Plinth' };
      findings.push(withPluginCodes(validate(complaintSchema, given, auditMessages.pluginResult())));
    } catch (error) {
      findings.push({
        rule: 'broken-rule',
        severity: 'advice',
        plugin,
        budget: 'Plinth',
        ...ruleMessages['broken-rule']({ rule: String(rule), cause: toMessage(error) }),
        ...describeRemedy(remedyMessages['broken-rule']()),
      });
    }
  }
  return findings;
}
