import type { Host } from '../host';
import { inLanguage, languageOf } from '../language';

const TEXTS = {
  fullscreen: ['Full screen', 'Tam ekran', 'ملء الشاشة'],
  exitFullscreen: ['Exit full screen', 'Tam ekrandan çık', 'الخروج من ملء الشاشة'],
  dimensions: ['Dimensions', 'Ölçüler', 'الأبعاد'],
  width: ['Width', 'Genişlik', 'العرض'],
  height: ['Height', 'Yükseklik', 'الارتفاع'],
  depth: ['Depth', 'Derinlik', 'العمق'],
  collection: ['Save to collection', 'Koleksiyona kaydet', 'حفظ في المجموعة'],
  reset: ['Reset the view', 'Görünümü sıfırla', 'إعادة ضبط العرض'],
  close: ['Close', 'Kapat', 'إغلاق'],

  drag: ['Drag to rotate', 'Döndürmek için sürükleyin', 'اسحب للتدوير'],
  zoom: [
    'Hold Ctrl or ⌘ and scroll to zoom',
    'Yakınlaştırmak için Ctrl veya ⌘ ile kaydırın',
    'اضغط Ctrl أو ⌘ مع التمرير للتكبير',
  ],
  model: ['3D model', '3B model', 'نموذج ثلاثي الأبعاد'],
  keys: [
    'The arrow keys rotate, plus and minus zoom, and Home resets the view.',
    'Ok tuşları döndürür, artı ve eksi yakınlaştırıp uzaklaştırır, Home görünümü sıfırlar.',
    'مفاتيح الأسهم للتدوير، وزائد وناقص للتكبير والتصغير، وHome لإعادة ضبط العرض.',
  ],
  front: ['View from the front', 'Önden görünüm', 'عرض من الأمام'],
  right: ['View from the right', 'Sağdan görünüm', 'عرض من اليمين'],
  back: ['View from the back', 'Arkadan görünüm', 'عرض من الخلف'],
  left: ['View from the left', 'Soldan görünüm', 'عرض من اليسار'],
  above: ['View from above', 'Üstten görünüm', 'عرض من الأعلى'],
  below: ['View from below', 'Alttan görünüm', 'عرض من الأسفل'],

  ar: ['View in your space', 'Odanızda görün', 'شاهده في مساحتك'],
  code: [
    'QR code that opens this product in AR',
    'Bu ürünü AR ile açan QR kodu',
    'رمز QR يفتح هذا المنتج بالواقع المعزز',
  ],
  scan: [
    'Scan the code with your phone’s camera to see this product in your room, at its true size.',
    'Bu ürünü odanızda gerçek boyutuyla görmek için kodu telefonunuzun kamerasıyla tarayın.',
    'امسح الرمز بكاميرا هاتفك لترى هذا المنتج في غرفتك بحجمه الحقيقي.',
  ],
  inAppTitle: ['AR needs another browser', 'AR için başka bir tarayıcı gerekli', 'يحتاج الواقع المعزز إلى متصفح آخر'],
  inAppIos: [
    'This browser cannot open AR. Choose “Open in browser” in its menu, or paste this link into Safari.',
    'Bu tarayıcı AR’ı açamıyor. Menüsünden “Tarayıcıda aç”ı seçin veya bu bağlantıyı Safari’ye yapıştırın.',
    'لا يستطيع هذا المتصفح فتح الواقع المعزز. اختر «فتح في المتصفح» من قائمته، أو الصق هذا الرابط في Safari.',
  ],
  inAppAndroid: [
    'This browser cannot open AR. Go on in Chrome, or paste this link there.',
    'Bu tarayıcı AR’ı açamıyor. Chrome’da devam edin veya bu bağlantıyı oraya yapıştırın.',
    'لا يستطيع هذا المتصفح فتح الواقع المعزز. تابع في Chrome أو الصق هذا الرابط فيه.',
  ],
  openChrome: ['Open in Chrome', 'Chrome’da aç', 'فتح في Chrome'],
  link: ['Link', 'Bağlantı', 'الرابط'],
  copy: ['Copy the link', 'Bağlantıyı kopyala', 'نسخ الرابط'],
  copied: ['Copied', 'Kopyalandı', 'تم النسخ'],
  copyByHand: ['Copy the selected text', 'Seçili metni kopyalayın', 'انسخ النص المحدد'],
  noArTitle: ['AR is not available', 'AR kullanılamıyor', 'الواقع المعزز غير متاح'],
  noAr: [
    'This device cannot show this product in AR.',
    'Bu cihaz bu ürünü AR ile gösteremiyor.',
    'لا يستطيع هذا الجهاز عرض هذا المنتج بالواقع المعزز.',
  ],
  xrFailedTitle: ['AR did not start', 'AR başlatılamadı', 'لم يبدأ الواقع المعزز'],
  xrFailed: [
    'Tap the button again to use your phone’s own AR viewer.',
    'Telefonunuzun kendi AR görüntüleyicisi için düğmeye yeniden dokunun.',
    'اضغط الزر مرة أخرى لاستخدام عارض الواقع المعزز في هاتفك.',
  ],
  findFloor: [
    'Point at the floor and move your phone slowly',
    'Telefonunuzu zemine doğrultup yavaşça hareket ettirin',
    'وجّه هاتفك نحو الأرض وحرّكه ببطء',
  ],
  findWall: [
    'Point at a wall and move your phone slowly',
    'Telefonunuzu duvara doğrultup yavaşça hareket ettirin',
    'وجّه هاتفك نحو الجدار وحرّكه ببطء',
  ],
  moveOnFloor: [
    'Drag to move. Turn with two fingers.',
    'Taşımak için sürükleyin. İki parmakla döndürün.',
    'اسحب للتحريك، وأدِره بإصبعين.',
  ],
  moveOnWall: ['Drag to move', 'Taşımak için sürükleyin', 'اسحب للتحريك'],
  exitAr: ['Exit AR', 'AR’dan çık', 'الخروج من الواقع المعزز'],
} as const;

export type TextKey = keyof typeof TEXTS;
export type Translate = (key: TextKey) => string;

export const textsFor = ({ element }: Host): Translate => inLanguage(TEXTS, languageOf(element));
