import type { ReleaseVariant } from '../../contracts/release';
import { create, defineViewer, inLanguage, languageOf, unitsOf } from '../../viewer/kit';
import { TEXTS } from './locales/viewer';
import type { Variant } from './model';
import style from './viewer.css?inline';
import { facesOf, sizeInWords } from './viewer-faces';

interface Choice {
  input: HTMLInputElement;
  words?: HTMLElement;
}

const swatchOf = (variant?: Variant): string => variant?.swatchFile || variant?.swatch || '';

/** The variants as radio buttons, so that the arrow keys and screen readers work as they do everywhere. */
export default defineViewer<Variant>({
  slice: 'variant',
  style,
  control(session, read) {
    const { host } = session;
    const { variants } = host.release;
    const name = create('div', { className: 'caption', ariaHidden: 'true', dir: 'auto' });
    const list = create('div', { className: 'swatches', role: 'radiogroup' });
    const element = create('div', { className: 'variants', part: 'variants' }, name, list);
    let choices: Choice[] | undefined;
    const faces = facesOf(variants.map((variant) => ({ size: variant.size, swatch: swatchOf(read(variant)) })));
    let centred: HTMLInputElement | undefined;

    function pictureOf(variant: ReleaseVariant): HTMLElement {
      const { swatch, swatchFile } = read(variant) ?? {};
      const file = swatchFile ?? (swatch ? undefined : variant.parts.swatch.file);
      const picture = file ? create('img', { loading: 'lazy', alt: '', src: host.files.url(file) }) : create('span');
      if (swatch) picture.style.background = `#${swatch}`;
      return picture;
    }

    function addChoice(variant: ReleaseVariant, at: number): Choice {
      const face = faces[at]!;
      const input = create('input', { type: 'radio', name: 'variant' });
      // The element shows any failure.
      input.addEventListener('change', () => session.select(variant.index).catch(() => undefined));
      const words = face.words ? create('b', { ariaHidden: 'true', dir: 'auto' }) : undefined;
      const label = create('label', words ? { className: 'chip', part: 'swatch chip' } : { part: 'swatch' });
      if (face.picture) label.append(pictureOf(variant));
      if (words) label.append(words);
      label.append(input, create('i'));
      list.append(label);
      return { input, words };
    }

    /** `scrollIntoView` would scroll the shop's page too. */
    function centre(input: HTMLInputElement): void {
      const own = input.getBoundingClientRect();
      const all = list.getBoundingClientRect();
      if (input === centred || !all.width) return;
      centred = input;
      list.scrollLeft += (own.left + own.right - all.left - all.right) / 2;
    }

    return {
      element,
      place: 'bar',
      update(wants) {
        // Delay the swatches, so that their images do not slow the first frame.
        element.hidden = !wants('variants') || !session.settled || variants.length < 2;
        if (element.hidden) return;
        const language = languageOf(host.element);
        const t = inLanguage(TEXTS, language);
        list.ariaLabel = t('variants');
        (choices ??= variants.map(addChoice)).forEach(({ input, words }, at) => {
          const variant = variants[at]!;
          const label =
            variant.name ||
            (faces[at]!.picture ? variant.sku : sizeInWords(variant.size, unitsOf(host.element), language)) ||
            `${t('variant')} ${(at + 1).toLocaleString(language)}`;
          const checked = variant === session.wanted;
          Object.assign(input, { ariaLabel: label, title: label, checked });
          if (words) words.textContent = label;
          if (checked) Object.assign(name, { textContent: label, hidden: !!words });
        });
        centre(choices[variants.indexOf(session.wanted)]!.input);
      },
    };
  },
});
