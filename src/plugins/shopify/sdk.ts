// /sdk/shopify.js: keeps each viewer on a Shopify product page on the variant that the shopper has chosen.
// Themes share no event for that, but each keeps the variant's id in the form that adds to the cart.

const VIEWERS = 'plinth-viewer[source=shopify][company]';
const CHOSEN = 'form[action*="/cart/add"] [name=id]:not([type=radio]:not(:checked))';

function follow(viewer: HTMLElement): void {
  // The app block lists its product's variants, which tells its form from those of recommended products.
  const skus = JSON.parse(viewer.dataset.skus ?? 'null') as Record<string, string | null> | null;
  const forms = [viewer.closest('.shopify-section'), document.querySelector('main'), document].flatMap((scope) =>
    Array.from(scope?.querySelectorAll<HTMLInputElement>(CHOSEN) ?? [], ({ value }) => value),
  );
  const id = [...forms, new URLSearchParams(location.search).get('variant')].find(
    (each) => each && (!skus || each in skus),
  );
  if (!id || id === viewer.getAttribute('product')) return;
  viewer.setAttribute('product', id);
  if (skus) viewer.setAttribute('sku', skus[id] ?? '');
}

let waiting = false;

/** After the theme's own handlers, and once for a burst of changes. */
function followSoon(): void {
  if (waiting) return;
  waiting = true;
  setTimeout(() => {
    waiting = false;
    document.querySelectorAll<HTMLElement>(VIEWERS).forEach(follow);
  });
}

// A hidden input's value is also its attribute, so a theme that fires no event is seen too.
new MutationObserver(followSoon).observe(document, { subtree: true, childList: true, attributeFilter: ['value'] });
for (const type of ['change', 'popstate']) addEventListener(type, followSoon, true);
followSoon();
