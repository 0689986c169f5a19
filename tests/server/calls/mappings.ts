export default {
  getMapping: () => ({ params: { use: 'photos' } }),
  saveMapping: () => ({ params: { use: 'photos' }, body: { columns: { Ref: 'sku' } } }),
  readCatalogueColumns: () => ({ body: { content: btoa('Name\nbox') } }),
};
