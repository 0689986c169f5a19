import { altTextOf, backgroundOf, type Release, type ReleaseVariant } from '../contracts/release';
import type { Failure, ViewerTheme } from './api';
import { create } from './dom';
import type { Files } from './files';
import css from './frame.css?inline';
import { inLanguage, type Language } from './language';
import { keepClicksIn } from './own-clicks';
import { posterOn } from './poster';
import { scaleOf } from './scale';
import { adoptStyle } from './style';

const TEXTS = {
  unavailable: ['This model is not available.', 'Bu model kullanılamıyor.', 'هذا النموذج غير متاح.'],
  'unknown-variant': [
    'This product has no 3D view.',
    'Bu ürünün 3B görünümü yok.',
    'لا يتوفر عرض ثلاثي الأبعاد لهذا المنتج.',
  ],
  'no-webgl': [
    'This browser cannot show 3D.',
    'Bu tarayıcı 3B gösteremiyor.',
    'لا يستطيع هذا المتصفح عرض الأبعاد الثلاثية.',
  ],
  failed: ['The 3D view could not be loaded.', '3B görünüm yüklenemedi.', 'تعذّر تحميل العرض ثلاثي الأبعاد.'],
  incomplete: ['Some details could not be loaded.', 'Bazı ayrıntılar yüklenemedi.', 'تعذّر تحميل بعض التفاصيل.'],
  retry: ['Try again', 'Yeniden dene', 'حاول مرة أخرى'],
  loading: ['Loading the 3D view', '3B görünüm yükleniyor', 'جارٍ تحميل العرض ثلاثي الأبعاد'],
} as const;

const THEME_FIELDS = [
  'variantBorderSelectedColor',
  'loadingColor',
  'arBadgeBorderRadius',
  'arBadgeBorder',
  'arBadgeHight',
] as const;

export interface Appearance {
  language: Language;
  theme?: Partial<ViewerTheme>;
  /** The value of the `background` attribute. */
  background: string | null;
  alt: string | null;
}

/** What the element shows without 3D: the poster, the progress and any message. */
export class Frame {
  /** The canvas goes here, under the poster. */
  readonly scene = create('div', { className: 'scene' });
  private readonly image = create('img', { hidden: true, part: 'poster' });
  private readonly poster = create('div', { className: 'poster' }, this.image);
  private readonly progress = create('div', {
    className: 'progress',
    role: 'progressbar',
    hidden: true,
    part: 'progress',
  });
  private readonly text = create('span');
  private readonly retry = create('button', { type: 'button' });
  private readonly message = create(
    'p',
    { className: 'message', role: 'alert', hidden: true, part: 'message' },
    this.text,
    this.retry,
  );
  readonly element = create('div', { className: 'frame' }, this.scene, this.poster, this.progress, this.message);
  /** What the 3D view is drawn on: `#rrggbb` or `transparent`. Undefined leaves it to the release. */
  background: string | undefined;
  description = '';
  private shown?: { release: Release; variant: ReleaseVariant; files: Files };
  private notice?: Failure;
  /** The addresses of posters that did not load, or that the browser cannot read. */
  private readonly broken = new Set<string>();

  constructor(
    readonly root: ShadowRoot,
    private readonly appearance: () => Appearance,
    onRetry: () => void,
  ) {
    root.append(this.element);
    adoptStyle(root, css);
    this.retry.addEventListener('click', () => {
      this.broken.clear();
      onRetry();
    });
    this.image.addEventListener('error', () => {
      this.broken.add(this.image.src);
      this.updatePoster();
    });
    keepClicksIn(this.element);
  }

  /** Whether the 3D view shows in place of the poster. */
  set ready(ready: boolean) {
    this.element.classList.toggle('ready', ready);
  }

  set busy(busy: boolean) {
    this.progress.hidden = !busy;
  }

  show(shown: Frame['shown']): void {
    this.shown = shown;
    this.update();
  }

  say(notice: Failure | undefined): void {
    this.notice = notice;
    this.update();
  }

  update(): void {
    const { language, theme: own, background, alt } = this.appearance();
    const { element, notice, shown } = this;
    const t = inLanguage(TEXTS, language);
    const theme = { ...shown?.release.theme, ...own };
    Object.assign(element, { lang: language, dir: language === 'ar' ? 'rtl' : 'ltr' });
    for (const name of THEME_FIELDS) element.style.setProperty(`--${name}`, theme[name] ?? '');

    this.progress.ariaLabel = t('loading');
    this.message.hidden = !notice;
    this.text.textContent = notice ? t(notice) : '';
    Object.assign(this.retry, { textContent: t('retry'), hidden: notice !== 'failed' && notice !== 'incomplete' });
    element.classList.toggle('empty', !shown && !!notice);

    this.background = backgroundOf(shown?.variant, theme, background);
    element.style.background = this.background ?? '';
    this.description = alt || (shown ? altTextOf(shown.release, shown.variant) || shown.release.name : '');
    this.updatePoster();
  }

  private updatePoster(): void {
    const { shown, image, poster, notice } = this;
    poster.hidden = !shown;
    if (!shown) return;
    const { release, variant, files } = shown;
    const { choices, behind, tinted } = posterOn(this.background ?? variant.background, variant, notice !== undefined);
    poster.style.mixBlendMode = tinted ? 'multiply' : '';
    image.alt = this.description;
    if (this.element.classList.contains('ready')) return;
    const url = choices.flatMap((file) => files.urls(file)).find((each) => !this.broken.has(each));
    poster.style.background = url ? behind : '';
    image.hidden = !url;
    image.style.transform = `scale(${scaleOf(release, variant)})`;
    if (url && image.src !== url) image.src = url;
  }
}
