import type { ECOMMERCE_PLATFORMS } from '../../contracts/company';

export type Platform = (typeof ECOMMERCE_PLATFORMS)[number];

/** How each platform's template writes the product's SKU, escaped. The others match by the page's address alone. */
const SKU: Partial<Record<Platform, string>> = {
  shopify: '{{ product.selected_or_first_available_variant.sku | escape }}',
  bigCommerce: '{{product.sku}}',
  Magento: '<?= $escaper->escapeHtmlAttr($block->getProduct()->getSku()) ?>',
  salesforce: '${pdict.product.id}',
};

export const matchesBySku = (platform: Platform): boolean => platform in SKU;

export function platformSnippet(publicUrl: string, companyId: string, platform: Platform): string {
  const sku = SKU[platform];
  const element = [
    '<plinth-viewer',
    `  company="${companyId}"`,
    ...(sku ? [`  sku="${sku}"`] : []),
    '  product-url',
    '></plinth-viewer>',
  ];
  return [`<script type="module" src="${publicUrl}/sdk/plinth.js"></script>`, ...element].join('\n');
}
