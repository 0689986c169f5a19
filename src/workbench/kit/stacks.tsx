import { mergeClasses } from '@fluentui/react-components';
import type { ComponentProps, ElementType, ReactNode } from 'react';
import styles from './stacks.module.css';

/** The steps of Fluent's spacing: 0, 2, 4, 6, 8, 10, 12, 16, 20, 24 and 32 pixels. */
export type Space = 'None' | 'XXS' | 'XS' | 'SNudge' | 'S' | 'MNudge' | 'M' | 'L' | 'XL' | 'XXL' | 'XXXL';

interface Layout {
  /** One step for both directions, or the steps between rows and between columns. */
  gap?: Space | readonly [Space, Space];
  /** Where the children lie across the direction of the flow. */
  align?: 'start' | 'center' | 'end' | 'baseline' | 'stretch';
  /** Where they lie along it. */
  justify?: 'start' | 'center' | 'end' | 'space-between';
}

/** `as` names the element, which is a `div` unless it says otherwise. Any other prop goes to that element. */
type Props<Tag extends ElementType> = Layout & { as?: Tag } & Omit<ComponentProps<Tag>, keyof Layout | 'as' | 'wrap'>;

function render(
  { as: Tag = 'div', gap = 'S', align, justify, className, style, ...rest }: Props<'div'> | Props<ElementType>,
  base: string | undefined,
): ReactNode {
  const [rows, columns] = typeof gap === 'string' ? [gap, gap] : gap;
  // Variables, since an inline `gap` would win over a feature's own rule for a narrow screen.
  const layout = {
    '--stack-gap': `var(--spacingVertical${rows}) var(--spacingHorizontal${columns})`,
    '--stack-align': align,
    '--stack-justify': justify,
  };
  return <Tag {...rest} className={mergeClasses(base, className)} style={{ ...layout, ...style }} />;
}

/** Its children, one below the other. */
export function Stack<Tag extends ElementType = 'div'>(props: Props<Tag>): ReactNode {
  return render(props, styles.stack);
}

/** Its children side by side, centred on one line. With `wrap`, those that do not fit go on to the next. */
export function Row<Tag extends ElementType = 'div'>({ wrap, ...props }: Props<Tag> & { wrap?: boolean }): ReactNode {
  return render(props, mergeClasses(styles.row, wrap && styles.wrap));
}

/** A stack of `li` elements, with no bullets. */
export function List(props: Omit<Props<'ul'>, 'as'> & { as?: 'ul' | 'ol' }): ReactNode {
  return <Stack as="ul" {...(props as Props<'ul'>)} />;
}
