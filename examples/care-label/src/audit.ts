import { defineAuditRule } from 'plinth/plugin';
import en from './locales/en.json';
import { care, policy } from './model';
import { required } from './required';

const missing = defineAuditRule({
  id: 'care-label.missing',
  severity: 'advice',
  check({ read, setting }) {
    if (read(care).cleaning !== 'unknown' || setting(policy).required) return undefined;
    return { message: en['audit.rule.care-label.missing'], remedy: en['audit.remedy.care-label.missing'] };
  },
});

export default [missing, required];
