export function deviceOf({
  userAgent,
  maxTouchPoints,
}: Pick<Navigator, 'userAgent' | 'maxTouchPoints'>): 'desktop' | 'android' | 'ios' | 'other' {
  if (/Android/i.test(userAgent)) return 'android';
  // An iPad calls itself a Mac.
  if (/iPhone|iPad|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1)) return 'ios';
  return /Mobi|Tablet|VR|TV/.test(userAgent) ? 'other' : 'desktop';
}

const APPS =
  /FBAN|FBAV|FB_IAB|Instagram|Barcelona|\bLine\/|MicroMessenger|musical_ly|Bytedance|Snapchat|Pinterest|LinkedInApp|Twitter|KAKAOTALK|\bGSA\/|; wv\)/;
/** These open Quick Look by their own means, though WebKit says that they cannot. */
const IOS_BROWSERS = /\b(CriOS|EdgiOS|FxiOS|DuckDuckGo|Ddg)\//;
const SAFARI = /Gecko\) Version\/[\d.]+ (Mobile\/\w+ )?Safari\/[\d.]+$/;

export interface Browser extends Pick<Navigator, 'userAgent' | 'maxTouchPoints'> {
  /** Whether WebKit says that it opens Quick Look. Undefined in other engines, as under a desktop's device emulation. */
  quickLook?: boolean;
}

export const isWebKit = (): boolean => navigator.vendor.startsWith('Apple');

export function thisBrowser(): Browser {
  const { userAgent, maxTouchPoints } = navigator;
  return {
    userAgent,
    maxTouchPoints,
    quickLook: isWebKit() ? document.createElement('a').relList.supports('ar') : undefined,
  };
}

/** Whether this is the browser inside another app. On iOS that is any which is not known to open Quick Look. */
export function isInApp(browser: Browser): boolean {
  const { userAgent, quickLook = SAFARI.test(userAgent) } = browser;
  return APPS.test(userAgent) || (deviceOf(browser) === 'ios' && !quickLook && !IOS_BROWSERS.test(userAgent));
}
