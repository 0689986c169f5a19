import { getMapping, saveMapping } from '../contracts/api/mappings';
import { NO_MAPPING, type Mapping, type MappingUse } from '../contracts/mapping';
import { token } from '../core';
import type { Api } from './api';
import type { Session } from './session';

/** What the company has said about its spreadsheets. */
export class Mappings {
  constructor(
    private readonly api: Api,
    private readonly session: Session,
  ) {}

  /** If it cannot be fetched, a table is read by guesses, which the user sees. */
  load(use: MappingUse): Promise<Mapping> {
    return this.api.call(getMapping, { params: { companyId: this.session.companyId, use } }).catch(() => NO_MAPPING);
  }

  /** Adds to what is stored. */
  async remember(use: MappingUse, mapping: Mapping): Promise<void> {
    if (Object.values(mapping).every((answers) => !Object.keys(answers).length)) return;
    await this.api.call(saveMapping, { params: { companyId: this.session.companyId, use }, body: mapping });
  }
}

export const MAPPINGS = token<Mappings>('mappings');
