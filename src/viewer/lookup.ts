import { variantFor, type Release, type ReleaseVariant } from '../contracts/release';
import { SERVER } from './files';

export interface Match {
  model: string | null;
  variant?: number | null;
}

/** The page's own address, as its canonical link gives it. */
const pageUrl = (): string => document.querySelector<HTMLLinkElement>('link[rel=canonical]')?.href || location.href;

/** Where to ask for the model of an element that names its `company`. */
export function lookupUrl(element: Element): string | undefined {
  const [company, product, sku, url] = ['company', 'product', 'sku', 'product-url'].map((name) =>
    element.getAttribute(name),
  );
  if (!company) return undefined;
  const query = new URLSearchParams();
  if (product) query.set('product', product);
  if (sku) query.set('sku', sku);
  // An empty `sku` is a product without one, which must not get the model of the page that lists it.
  if (url !== null || (product ?? sku) === null) {
    const address = document.createElement('a');
    address.href = url || pageUrl();
    query.set('url', address.href.split('#')[0]!);
  }
  return new URL(`cdn/${encodeURIComponent(company)}/find.json?${query}`, SERVER).href;
}

export async function lookUp(url: string): Promise<Match> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The product's model was not looked up (HTTP ${response.status})`);
  return (await response.json()) as Match;
}

/** What an element's attributes ask of a release. With a `company`, the lookup has dealt with the SKU. */
export const variantAskedBy = (element: Element, release: Release): ReleaseVariant | undefined =>
  variantFor(
    release,
    element.getAttribute('variant'),
    element.hasAttribute('company') ? null : element.getAttribute('sku'),
  );
