/** What shoppers read, in English, Turkish and Arabic. */
export const TEXTS = {
  annotations: ['Annotations', 'Notlar', 'الملاحظات'],
} as const;
