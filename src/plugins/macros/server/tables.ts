export {};

declare module '../../../server/platform/database/tables' {
  interface Tables {
    macros: { id: string; company_id: string; macro: Json; revision: number; created_at: Time; updated_at: Time };
  }
}
