/** Creates an element without parsing markup, so that users' text is never HTML and Trusted Types policies allow it. */
export function create<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<Omit<HTMLElementTagNameMap[K], 'part'>> & { part?: string } = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element: HTMLElementTagNameMap[K] = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const sheets = new Map<string, CSSStyleSheet>();

/** A constructed sheet needs no 'unsafe-inline' in the page's content security policy. */
export function adoptStyle(root: ShadowRoot, css: string): void {
  if (!sheets.has(css)) sheets.set(css, new CSSStyleSheet()).get(css)!.replaceSync(css);
  const sheet = sheets.get(css)!;
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}
