// One small shop, as its stock list and as the exports of two stores.
import { stringify } from 'csv-stringify/sync';

const csv = (header: string, rows: object[]) => stringify(rows, { header: true, columns: header.split(',') });

export const STOCK_LIST = `Item Code,Product Name,Category,Colour,Size (cm),Price,Stock
LUNA-IVY-120,Luna Rug,Rugs,Ivory,120 x 170,£129,4
LUNA-IVY-160,Luna Rug,Rugs,Ivory,160 x 230,£219,7
LUNA-GRY-120,Luna Rug,Rugs,Grey,120 x 170,£129,4
REED-RND-090,Reed Circle,Round Rugs,Natural,90 dia,£79,9
HALL-RUN-300,Hall Stripe,Runners,Rust,80 x 300,£149,5
DUNES-5070,Dunes,Prints,,50 x 70,£35,20
DUNES-A2,Dunes,Prints,,A2,£28,20
OWL-FR-3040,Owl,Framed Prints,Black,30 x 40,£89,3
`;

export const SHOP_PHOTOS = ['LUNA-IVY', 'LUNA-GRY', 'REED-RND', 'HALL-RUN', 'DUNES', 'OWL-FR'].map(
  (stem) => `shop/${stem}_1.jpg`,
);

const SHOPIFY_HEADERS = {
  old: 'Handle,Title,Body (HTML),Vendor,Product Category,Type,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,Variant Price,Image Src,Image Position,Image Alt Text,Variant Image,Color (product.metafields.shopify.color-pattern),Status',
  new: 'URL handle,Title,Description,Vendor,Product category,Type,Option1 name,Option1 value,Option2 name,Option2 value,SKU,Price,Product image URL,Image position,Image alt text,Variant image URL,Color (product.metafields.shopify.color-pattern),Status',
};
const cdn = (name) => `https://cdn.shopify.example/s/files/1/01/files/${name}?v=1712`;
const RUGS = 'Home & Garden > Decor > Rugs';
const ART = 'Home & Garden > Decor > Artwork > Posters, Prints, & Visual Artwork';

export const shopifyExport = (headers = 'old') =>
  stringify([
    SHOPIFY_HEADERS[headers].split(','),
    [
      'luna',
      'Luna Rug',
      '<p>Soft,\n"deep" pile</p>',
      'Us',
      RUGS,
      '',
      'Color',
      'Ivory',
      'Size',
      '120 x 170 cm',
      'LUNA-IVY-120',
      '129',
      cdn('LUNA-IVY_1.jpg'),
      '1',
      'From above',
      cdn('LUNA-IVY_1.jpg'),
      'beige; gray',
      'active',
    ],
    [
      'luna',
      '',
      '',
      '',
      '',
      '',
      '',
      'Ivory',
      '',
      '160 x 230 cm',
      'LUNA-IVY-160',
      '219',
      cdn('LUNA-GRY_1.jpg'),
      '2',
      '',
      '',
      '',
      '',
    ],
    ['luna', '', '', '', '', '', '', 'Grey', '', '120 x 170 cm', 'LUNA-GRY-120', '129', '', '', '', '', '', ''],
    ['luna', '', '', '', '', '', '', '', '', '', '', '', cdn('room.jpg'), '3', 'In a room', '', '', ''],
    [
      'reed',
      'Reed Circle Ø 90 cm',
      '',
      'Us',
      RUGS,
      'Round',
      'Title',
      'Default Title',
      '',
      '',
      'REED-RND-090',
      '79',
      cdn('REED-RND_1_0b1c2d3e-0000-4000-8000-0123456789ab.jpg'),
      '1',
      '',
      '',
      '',
      'active',
    ],
    [
      'dunes',
      'Dunes',
      '',
      'Us',
      ART,
      'Prints',
      'Format (cm)',
      '50 x 70',
      '',
      '',
      'DUNES-5070',
      '35',
      cdn('DUNES_1.jpg'),
      '1',
      '',
      '',
      '',
      'active',
    ],
    ['dunes', '', '', '', '', '', '', 'A2', '', '', 'DUNES-A2', '28', '', '', '', '', '', ''],
    [
      'grip',
      'Grip',
      '',
      'Us',
      '',
      'Rug Pads',
      'Size',
      '120 x 170 cm',
      '',
      '',
      'GRIP-120',
      '19',
      '',
      '',
      '',
      '',
      '',
      'active',
    ],
  ]);

const upload = (name) => `https://shop.example/wp-content/uploads/2026/03/${name}`;
const options = (colour, size) => ({
  'Attribute 1 name': 'Colour',
  'Attribute 1 value(s)': colour,
  'Attribute 2 name': 'Size',
  'Attribute 2 value(s)': size,
});
const sides = (length, width, height) => ({ 'Length (cm)': length, 'Width (cm)': width, 'Height (cm)': height });

export const wooExport = () =>
  csv(
    'ID,Type,SKU,Name,Published,Description,Weight (kg),Length (cm),Width (cm),Height (cm),Regular price,Categories,Images,Parent,External URL,Attribute 1 name,Attribute 1 value(s),Attribute 1 visible,Attribute 2 name,Attribute 2 value(s),Attribute 2 visible',
    [
      {
        ID: 10,
        Type: 'variable',
        SKU: 'LUNA',
        Name: 'Luna Rug',
        ...sides(170, 25, 25),
        Categories: 'Decor > Rugs, Bedroom',
        Images: `${upload('LUNA-IVY_1.jpg')}, ${upload('LUNA-GRY_1.jpg')}`,
        ...options('Ivory, Grey', '120 x 170 cm, 160 x 230 cm'),
      },
      {
        ID: 11,
        Type: 'simple',
        SKU: 'REED-RND-090',
        Name: 'Reed Circle',
        Categories: 'Decor > Rugs > Round',
        Images: upload('REED-RND_1-scaled.jpg'),
        ...options('Natural', 'Ø 90 cm'),
      },
      {
        ID: 12,
        Type: 'variable',
        Name: 'Dunes',
        Categories: 'Sale, Wall Art > Prints',
        Images: upload('DUNES_1.jpg'),
        ...options('', '50 x 70 cm, A2'),
      },
      {
        ID: 13,
        Type: 'simple',
        SKU: 'OWL-FR-3040',
        Name: 'Owl',
        ...sides(3, 30, 40),
        Categories: 'Wall Art > Framed Prints',
        Images: upload('OWL-FR_1.jpg'),
      },
      { ID: 14, Type: 'grouped', SKU: 'SET', Name: 'The set', Categories: 'Decor > Rugs' },
      {
        ID: 20,
        Type: 'variation',
        SKU: 'LUNA-IVY-120',
        Name: 'Luna Rug - Ivory, 120 x 170 cm',
        Parent: 'LUNA',
        ...options('Ivory', '120 x 170 cm'),
      },
      {
        ID: 21,
        Type: 'variation',
        SKU: 'LUNA-IVY-160',
        Name: 'Luna Rug - Ivory, 160 x 230 cm',
        Parent: 'LUNA',
        ...options('Ivory', '160 x 230 cm'),
      },
      {
        ID: 22,
        Type: 'variation',
        SKU: 'LUNA-GRY-120',
        Name: 'Luna Rug - Grey, 120 x 170 cm',
        Parent: 'LUNA',
        Images: upload('LUNA-GRY_1.jpg'),
        ...options('Grey', '120 x 170 cm'),
      },
      {
        ID: 23,
        Type: 'variation',
        SKU: 'DUNES-5070',
        Name: 'Dunes - 50 x 70 cm',
        Parent: 'id:12',
        ...options('', '50 x 70 cm'),
      },
      { ID: 24, Type: 'variation', SKU: 'DUNES-A2', Name: 'Dunes - A2', Parent: 'id:12', ...options('', 'A2') },
    ],
  );
