/** What shoppers read, in English, Turkish and Arabic. */
export const TEXTS = {
  room: ['See the size in a room', 'Boyutunu odada görün', 'شاهد الحجم في غرفة'],
  caption: [
    'Sofa {sofa} wide · Person {figure} tall',
    'Kanepe eni {sofa} · İnsan boyu {figure}',
    'عرض الأريكة {sofa} · طول الشخص {figure}',
  ],
  failed: ['The room could not be loaded.', 'Oda yüklenemedi.', 'تعذّر تحميل الغرفة.'],
} as const;
