import { z } from 'zod';
import { explain } from './issues';
import { validationMessages } from './messages';
import { themeMessages } from './theme/messages';

const colour = z
  .string()
  .trim()
  .regex(/^#?[0-9a-f]{6}$/i, explain(validationMessages.colour))
  .overwrite((hex) => `#${hex.replace('#', '').toLowerCase()}`)
  .meta({ format: 'colour' });

export const BADGE_RADIUS = { min: 0, max: 60 };
export const BADGE_HEIGHT = { min: 24, max: 64 };
export const BADGE_BORDER = { min: 0, max: 8 };

const pixels = ({ min, max }: { min: number; max: number }): z.ZodString =>
  z
    .string()
    .trim()
    .toLowerCase()
    .refine(
      (text) => /^\d+px$/.test(text) && parseInt(text) >= min && parseInt(text) <= max,
      explain(() => themeMessages.pixels({ min, max })),
    );

const border = z
  .string()
  .trim()
  .toLowerCase()
  .regex(
    new RegExp(`^(none|[0-${BADGE_BORDER.max}]px (solid|dashed|dotted) #[0-9a-f]{6})$`),
    explain(themeMessages.border),
  );

const address = z
  .string()
  .trim()
  .max(500, { abort: true })
  .refine(
    (text) => !text || (/^https?:\/\/[^\s@?#]+$/i.test(text) && URL.canParse(text)),
    explain(themeMessages.viewerUrl),
  )
  .overwrite((text) => text.replace(/\/+$/, ''));

/** How a company's viewer looks. Each value but `viewerUrl` is plain CSS, and these patterns keep it so. */
export const themeSchema = z.object({
  /** Behind the product, unless a variant sets a background of its own. */
  backgroundColor: colour,
  variantBorderSelectedColor: colour,
  loadingColor: colour,
  arBadgeBorderRadius: pixels(BADGE_RADIUS),
  arBadgeBorder: border,
  arBadgeHight: pixels(BADGE_HEIGHT),
  /** Replaces Plinth's own address in viewer links. Empty for none. */
  viewerUrl: address,
});
export type Theme = z.infer<typeof themeSchema>;

export const DEFAULT_THEME: Theme = {
  backgroundColor: '#ffffff',
  variantBorderSelectedColor: '#b77878',
  loadingColor: '#b77878',
  arBadgeBorderRadius: '60px',
  arBadgeBorder: 'none',
  arBadgeHight: '35px',
  viewerUrl: '',
};

/** The page that viewer links lead to. A company's address with a path names the page itself. */
export function viewerPage(publicUrl: string, { viewerUrl }: Pick<Theme, 'viewerUrl'>): string {
  const url = new URL(viewerUrl || publicUrl);
  return url.pathname === '/' ? `${url.origin}/viewer` : url.href;
}
