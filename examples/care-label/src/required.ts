import { defineAuditRule } from 'plinth/plugin';
import en from './locales/en.json';
import { care, policy } from './model';
import { strings } from './strings';

export const required = defineAuditRule({
  id: 'care-label.required',
  severity: 'warning',
  blocksPublish: true,
  strings,
  check({ read, setting, name, sku }) {
    if (read(care).cleaning !== 'unknown' || !setting(policy).required) return undefined;
    const product = sku || name;
    const message = `Shoppers are not told how to clean ${product}.`;
    return { message, remedy: en['audit.remedy.care-label.required'], values: { product } };
  },
});
