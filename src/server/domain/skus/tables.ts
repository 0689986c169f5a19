export {};

declare module '../../platform/database/tables' {
  interface Tables {
    product_keys: {
      company_id: string;
      key: string;
      query: string;
      /** Where the key came from: `release:MODEL:VARIANT` or `store:PRODUCT`. */
      source: string;
      model_id: string;
      variant: number | null;
    };
  }
}
