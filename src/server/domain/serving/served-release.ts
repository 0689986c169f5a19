import { FULL_ENGINE_FILE, type Release } from '../../../contracts/release';
import type { Backend } from '../../platform/backend';
import { themeOf } from '../links/theme';
import { dataOf } from '../publishing/public-slices';
import { viewerHalfPath } from './half-routes';

const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length ? list : undefined);

/** The data and the code of the outside plugins that run now. */
function outsideShare({ plugins }: Backend, release: Release): Pick<Release, 'variants' | 'viewers' | 'engine'> {
  const variants = release.variants.map((variant) => ({
    ...variant,
    publicSlices: undefined,
    data: dataOf(plugins.slices, variant),
  }));
  const used = plugins.slices.filter(({ key }) => variants.some(({ data }) => data?.[key]));
  const halves = plugins.outside.filter(({ id, viewer }) => viewer && used.some(({ plugin }) => plugin === id));
  return {
    variants,
    viewers: unlessEmpty(halves.map(viewerHalfPath)),
    engine: halves.some(({ viewer }) => viewer?.needsThree) ? FULL_ENGINE_FILE : undefined,
  };
}

/** What browsers get. The theme and plugins' code are added here, so that a change to them needs no publish. */
export async function servedRelease(backend: Backend, release: Release): Promise<Release> {
  const { settings, features } = backend;
  return {
    ...release,
    ...outsideShare(backend, release),
    storedAs: undefined,
    cdn: release.review ? undefined : settings.PLINTH_CDN_URL,
    theme: await themeOf(backend, release.companyId),
    off: unlessEmpty(features.off),
  };
}
