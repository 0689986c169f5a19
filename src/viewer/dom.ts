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

/** Safari before 16.4 throws at the selector `:fullscreen`. */
export const isFullscreen = (element: Element): boolean =>
  (element.getRootNode() as Document | ShadowRoot).fullscreenElement === element;

/** The viewer page marks its element. */
export const isOwnPage = (element: Element): boolean => element.hasAttribute('page');

/** Whether the viewer is all that the window shows, so that there is nothing to scroll. */
export const fillsWindow = (element: Element): boolean =>
  (isOwnPage(element) && parent === window) || isFullscreen(element);
