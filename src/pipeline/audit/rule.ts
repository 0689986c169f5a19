import type { Document } from '@gltf-transform/core';
import type { Finding } from '../../contracts/audit';
import type { Facts, Vector } from '../../contracts/facts';
import type { Fields, Slice, Strings } from '../../core';
import type { CompanySetting } from '../../core/company-setting';

export interface AuditedVariant {
  index: number;
  /** Empty where it has none, as the SKU is. */
  name: string;
  sku: string;
  read<T extends Fields>(slice: Slice<T>): T;
}

/** One variant, as it would be published. */
export interface Audited {
  /** The product's. */
  name: string;
  categories: readonly string[];
  /** The variant's. */
  sku: string;
  variant: AuditedVariant;
  /** All that the product offers, this one included. */
  variants: readonly AuditedVariant[];
  setting<T extends Fields>(setting: CompanySetting<T>): T;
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
  /** Publish is refused for a variant that it complains of, or on which it throws. Its findings are always warnings. */
  blocksPublish?: boolean;
  /** The plugin's texts, with which the server words a refusal. `audit.name.ID` names the rule in it. */
  strings?: Strings;
  check(audited: Audited): Complaint | undefined | Promise<Complaint | undefined>;
}

export function defineAuditRule(rule: AuditRule): AuditRule {
  return rule;
}
