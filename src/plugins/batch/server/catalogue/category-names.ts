import { CATEGORIES } from '../../../../contracts/model';

type Category = (typeof CATEGORIES)[number];

/** What the workbench calls each category in English, Turkish and Arabic, so that a table may too. */
export const CATEGORY_NAMES: Record<Category, string[]> = {
  living: ['Living', 'Oturma odası', 'غرفة المعيشة'],
  'Kitchen & Dining': ['Kitchen & Dining', 'Mutfak ve yemek', 'المطبخ والطعام'],
  Kids: ['Baby & Kids', 'Bebek ve çocuk', 'الرضع والأطفال'],
  Bathroom: ['Bathroom', 'Banyo', 'الحمّام'],
  Hallway: ['Hallway', 'Antre', 'المدخل'],
  Bedroom: ['Bedroom', 'Yatak odası', 'غرفة النوم'],
  Outdoor: ['Outdoor', 'Dış mekân', 'الأماكن الخارجية'],
  Laundry: ['Laundry', 'Çamaşır odası', 'الغسيل'],
  Appliances: ['Appliances', 'Ev aletleri', 'الأجهزة'],
  Office: ['Office', 'Ofis', 'المكتب'],
  Other: ['Other', 'Diğer', 'أخرى'],
};
