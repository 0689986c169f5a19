import type { Document } from '@gltf-transform/core';
import type { Finding } from '../../contracts/audit';
import type { Facts, Vector } from '../../contracts/facts';
import type { Fields, Slice } from '../../core';

/** One variant, as it would be published. */
export interface Audited {
  /** The facts of its source, before any edit. */
  facts: Facts;
  /** Width, height and depth in metres. */
  size: Vector;
  read<T extends Fields>(slice: Slice<T>): T;
  /** The glTF with every edit written in. Making it may take seconds. */
  model(): Promise<Document>;
}

export interface Complaint {
  /** In English. The translations `audit.rule.ID` and `audit.remedy.ID` take their place, filled in with `values`. */
  message: string;
  remedy: string;
  values?: Record<string, string | number>;
}

/** A plugin's own check in the readiness audit. */
export interface AuditRule {
  /** Reads `plugin.rule`. */
  id: string;
  severity: Finding['severity'];
  check(audited: Audited): Complaint | undefined | Promise<Complaint | undefined>;
}

export function defineAuditRule(rule: AuditRule): AuditRule {
  return rule;
}
