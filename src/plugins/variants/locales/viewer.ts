/** What shoppers read, in English, Turkish and Arabic. */
export const TEXTS = {
  variants: ['Variants', 'Seçenekler', 'الخيارات'],
  variant: ['Variant', 'Seçenek', 'الخيار'],
} as const;
