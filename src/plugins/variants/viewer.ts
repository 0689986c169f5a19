import type { ReleaseVariant } from '../../contracts/release';
import { create, defineViewer, inLanguage, languageOf } from '../../viewer/kit';
import { TEXTS } from './locales/viewer';
import type { Variant } from './model';
import style from './viewer.css?inline';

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
    let inputs: HTMLInputElement[] | undefined;

    function addSwatch(variant: ReleaseVariant): HTMLInputElement {
      const { swatch, swatchFile } = read(variant) ?? {};
      const input = create('input', { type: 'radio', name: 'variant' });
      // The element shows any failure.
      input.addEventListener('change', () => session.select(variant.index).catch(() => undefined));
      const file = swatchFile ?? (swatch ? undefined : variant.parts.swatch.file);
      const face = file ? create('img', { loading: 'lazy', alt: '', src: host.files.url(file) }) : create('span');
      if (swatch) face.style.background = `#${swatch}`;
      list.append(create('label', { part: 'swatch' }, face, input, create('i')));
      return input;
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
        (inputs ??= variants.map(addSwatch)).forEach((input, at) => {
          const variant = variants[at]!;
          const label = variant.name || variant.sku || `${t('variant')} ${(at + 1).toLocaleString(language)}`;
          const checked = variant === session.wanted;
          Object.assign(input, { ariaLabel: label, title: label, checked });
          if (checked) name.textContent = label;
        });
      },
    };
  },
});
