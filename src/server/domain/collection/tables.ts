export interface FileCollection {
  company_id: string;
  /** When the company's files were last searched for those that nothing refers to. */
  collected_at: number;
}

declare module '../../platform/database/tables' {
  interface Tables {
    file_collections: FileCollection;
  }
}
