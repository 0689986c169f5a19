import { CATEGORIES } from '../../../../contracts/model';
import { fold } from '../../../../contracts/text';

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

const categoryKey = (text: string): string => fold(text).replace(/\band\b|[^\p{L}]/gu, '');

const BY_KEY = new Map(
  CATEGORIES.flatMap((category) =>
    [category, ...CATEGORY_NAMES[category]].map((name) => [categoryKey(name), category]),
  ),
);

export const categoryNamed = (name: string): Category | undefined => BY_KEY.get(categoryKey(name));

export const namesIn = (cell: string): string[] => cell.split(/[,;|\n،]/).filter((name) => name.trim());

/** Those that a shop's own list or path names, as in "Home > Bedroom > Rugs". */
export const categoriesAmong = (cell: string): Category[] =>
  namesIn(cell.replaceAll('>', ';')).flatMap((name) => categoryNamed(name) ?? []);
