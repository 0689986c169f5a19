import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { arModeOf, sceneViewerLink } from '../../src/viewer/ar/links';
import { SEEDED } from '../support/files';
import { AGENTS } from '../support/viewer';

const MAC =
  'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Safari/605.1.15';

describe('the way into AR', () => {
  it.each([
    ['Safari on an iPhone', AGENTS.iphone, 5, 'quick-look'],
    ['Chrome on an iPhone', AGENTS.iphone.replace('Version/18.1', 'CriOS/131.0.6778.73'), 5, 'quick-look'],
    ['an iPad', MAC, 5, 'quick-look'],
    ['a Mac', MAC, 0, 'qr'],
    ['Instagram', AGENTS.instagram, 5, 'in-app'],
    ['an unnamed app on an iPhone', AGENTS.instagram.replace(/ Instagram.*/, ''), 5, 'in-app'],
    ['the Google app', AGENTS.google, 5, 'in-app'],
    ['an unknown app that also names Safari', `${AGENTS.iphone} ShopApp/4.2`, 5, 'in-app'],
    ['Chrome on Android', AGENTS.android, 5, 'scene-viewer'],
    ['an app on Android', AGENTS.webview, 5, 'in-app'],
    ['Firefox on Android', 'Mozilla/5.0 (Android 14; Mobile; rv:133.0) Gecko/133.0 Firefox/133.0', 5, 'in-app'],
  ])('suits %s', (_name, userAgent, maxTouchPoints, mode) => {
    expect(arModeOf({ userAgent, maxTouchPoints }, { webxr: false, usdz: true })).toBe(mode);
  });

  it.each([
    ['Safari', AGENTS.iphone, true, 'quick-look'],
    ['an app that passes for Safari', AGENTS.iphone, false, 'in-app'],
    ['an unknown browser that opens it', `${AGENTS.iphone} Orion/1`, true, 'quick-look'],
    [
      'Firefox, which opens it by its own means',
      AGENTS.iphone.replace('Version/18.1', 'FxiOS/133.0'),
      false,
      'quick-look',
    ],
    ['the Google app, which says so and cannot', AGENTS.google, true, 'in-app'],
  ])('goes by what WebKit says of Quick Look in %s', (_name, userAgent, quickLook, mode) => {
    expect(arModeOf({ userAgent, maxTouchPoints: 5, quickLook }, { webxr: false, usdz: true })).toBe(mode);
  });

  it('is closed to an iPhone when the USDZ could not be made', () => {
    expect(arModeOf({ userAgent: AGENTS.iphone, maxTouchPoints: 5 }, { webxr: false, usdz: false })).toBe('none');
  });

  it('carries any name and address through a Scene Viewer link, each encoded once', async () => {
    await fc.assert(
      fc.property(
        fc.string({ unit: 'binary', maxLength: 90, size: 'max' }),
        fc.webUrl({ withQueryParameters: true, withFragments: true }),
        (title, link) => {
          const url = new URL(
            sceneViewerLink('https://example.com/a.glb', { title, link, wall: false, scalable: false }, link),
          );
          expect(Object.fromEntries(url.searchParams)).toMatchObject({
            file: 'https://example.com/a.glb',
            title: Array.from(title).slice(0, 60).join(''),
            link,
          });
          expect(url.hash.split(';')).toHaveLength(7);
        },
      ),
      SEEDED,
    );
  });
});
