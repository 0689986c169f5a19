/** What shoppers read, in English, Turkish and Arabic. */
export const TEXTS = {
  play: ['Play the animation', 'Animasyonu oynat', 'تشغيل الحركة'],
  pause: ['Pause the animation', 'Animasyonu duraklat', 'إيقاف الحركة مؤقتًا'],
  animation: ['Animation', 'Animasyon', 'الحركة'],
} as const;
