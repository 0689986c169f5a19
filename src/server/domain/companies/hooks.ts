// What plugins add to the life of a company.
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { Features } from '../../platform/features';
import type { Settings } from '../../platform/settings/settings';

export type Stores = Pick<Backend, 'database' | 'files' | 'settings' | 'features'>;

export interface Move {
  from: string;
  to: string;
}

export interface CompanyHooks {
  /** Where plans are sold, the first company has limits like any other. */
  sellsPlans?(settings: Settings): boolean;
  /** Runs in the transaction that creates it. */
  founded?(transaction: Database, companyId: string, settings: Settings): Promise<void>;
}

/** Something outside Plinth that must be ended before a company is deleted. While its plugin is off, that is refused. */
export interface Obligation {
  exists(database: Database, companyId: string): Promise<boolean>;
  /** Ends it, and whatever would start one. Called only while the plugin is on. */
  settle(stores: Stores, companyId: string): Promise<void>;
  /** The flag of `plinth admin delete` with which the operator says that they have ended it themselves. */
  waiver: string;
}

export interface CompanyData {
  obligation?: Obligation;
  /** Folders of the file store that hold `AREA/{companyId}/{id}/…`. They are cleared away, and move with the models. */
  fileAreas?: readonly string[];
  /** Long tables that name no file. Clearing away does not read them. */
  tablesWithoutFiles?: readonly string[];
  /** Whom it has mailed for the company. Those mails leave the outbox with it. */
  addresses?(database: Database, companyId: string): Promise<string[]>;
  /** Whether work is under way that a move would break. */
  isBusy?(database: Database, companyId: string): Promise<boolean>;
  /** Changes whenever its `fileAreas` may have gained a file. */
  fileStamp?(database: Database, companyId: string): Promise<unknown>;
  /** Runs in the transaction that takes a company's models to another. What it leaves is deleted. */
  move?(transaction: Database, move: Move): Promise<void>;
}

declare module '../../platform/feature' {
  interface Feature {
    companyHooks?: readonly CompanyHooks[];
  }

  interface Stored {
    company?: CompanyData;
  }
}

/** Of every plugin, on or off. */
export const companyDataOf = ({ stored }: Features): CompanyData[] => stored.flatMap(({ company }) => company ?? []);

export const fileAreasOf = (features: Features): string[] =>
  companyDataOf(features).flatMap(({ fileAreas = [] }) => fileAreas);
