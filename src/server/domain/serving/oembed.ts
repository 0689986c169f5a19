import { tag } from '../../platform/html';
import { partPath } from '../links/links';
import { titleOf, type Linked } from './pages';

const FRAME = { width: 640, height: 480 };
const POSTER_SIDE = 1024;

/** An oEmbed answer of the type "rich", within the consumer's `maxwidth` and `maxheight`. */
export function oembedOf({ release, variant, origin, link }: Linked, maxwidth?: string, maxheight?: string): object {
  const most = (limit?: string): number => (Number(limit) >= 1 ? Number(limit) : Infinity);
  const scale = Math.min(1, most(maxwidth) / FRAME.width, most(maxheight) / FRAME.height);
  const size = { width: Math.floor(FRAME.width * scale), height: Math.floor(FRAME.height * scale) };
  const title = titleOf(release, variant);
  const frame = tag('iframe', {
    src: link,
    title,
    ...size,
    allow: 'xr-spatial-tracking; fullscreen',
    loading: 'lazy',
    style: 'border:0',
  });
  const thumbnail = {
    thumbnail_url: (release.cdn ?? origin) + partPath(release, variant.parts.poster),
    thumbnail_width: POSTER_SIDE,
    thumbnail_height: POSTER_SIDE,
  };
  return {
    version: '1.0',
    type: 'rich',
    title,
    provider_name: 'Plinth',
    provider_url: origin,
    html: `${frame}</iframe>`,
    ...size,
    // The limits apply to the thumbnail too.
    ...(Math.min(most(maxwidth), most(maxheight)) >= POSTER_SIDE && thumbnail),
  };
}
