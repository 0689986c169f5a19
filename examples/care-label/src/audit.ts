import { defineAuditRule } from 'plinth/plugin';
import en from './locales/en.json';
import { care } from './model';

export default defineAuditRule({
  id: 'care-label.missing',
  severity: 'advice',
  check({ read }) {
    if (read(care).cleaning !== 'unknown') return undefined;
    return { message: en['audit.rule.care-label.missing'], remedy: en['audit.remedy.care-label.missing'] };
  },
});
