import {
  Badge,
  Button,
  Link,
  Menu,
  MenuItem,
  MenuList,
  MenuPopover,
  MenuTrigger,
  ProgressBar,
} from '@fluentui/react-components';
import { MoreHorizontalRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { MAX_SIZES } from '../generate/contract/generation';
import { ALT_MARKER, type StoreProduct } from './contract/shopify';
import { I18N, SESSION } from '../../services';
import { Row, useRun, useService, useT } from '../../workbench/kit';
import styles from './products.module.css';
import { attach, chooseModel, link, openModel } from './sync-actions';
import { causeOf } from './wizard';

const COLOURS = { linked: 'success', draft: 'brand', none: 'informative' } as const;
const LISTED = 3;

type Props = { product: StoreProduct };

/** The first few texts, each in its own direction, and the count of the rest. */
function ShortList({ texts }: { texts: string[] }): ReactNode {
  const more = texts.length > LISTED ? [`+${texts.length - LISTED}`] : [];
  return [...texts.slice(0, LISTED), ...more].map((text, at) => (
    <span key={at}>
      {at > 0 && ' · '}
      <bdi>{text}</bdi>
    </span>
  ));
}

function resultKey({ action, state }: StoreProduct): string {
  if (action === 'skip' || action === 'unchanged') return `shopify.result.${action}`;
  return state === 'planned' || state === 'done' ? `shopify.${state}.${action}` : `shopify.state.${state}`;
}

const Result = observer(function Result({ product }: Props): ReactNode {
  const { state, reason, sizes, leftOut, noteDetails, progress } = product;
  const t = useT();
  const unread = reason === 'noSize';
  return (
    <td data-state={state}>
      <span>{t(resultKey(product))}</span>
      {state === 'making' && <ProgressBar aria-label={t('shopify.state.making')} value={progress || undefined} />}
      {reason && <small>{t(`shopify.skip.${reason}`, { marker: ALT_MARKER, most: MAX_SIZES })}</small>}
      {sizes.length > 0 && state !== 'failed' && (
        <small>
          <ShortList texts={sizes} />
        </small>
      )}
      {leftOut.length > 0 && (
        <small>
          {t(unread ? 'shopify.unread' : 'shopify.leftOut')} <ShortList texts={leftOut} />
        </small>
      )}
      {noteDetails.map((note) => (
        <small key={note.message}>
          <bdi>{t(note)}</bdi>
        </small>
      ))}
    </td>
  );
});

const Actions = observer(function Actions({ product }: Props): ReactNode {
  const { id, title, model, media, status, reason } = product;
  const run = useRun();
  const t = useT();
  const byHand = product.link === 'hand' || product.link === 'none' || reason === 'modelDeleted';
  return (
    <Menu>
      <MenuTrigger disableButtonEnhancement>
        <Button
          appearance="subtle"
          icon={<MoreHorizontalRegular />}
          disabled={product.state === 'making'}
          aria-label={t('shopify.actionsFor', { title })}
        />
      </MenuTrigger>
      <MenuPopover>
        <MenuList>
          <MenuItem onClick={() => run(chooseModel, { product: id })}>{t('shopify.chooseModel.short')}</MenuItem>
          {product.link !== 'none' && (
            <MenuItem onClick={() => run(link, { product: id, model: 'none' })}>
              {t(model ? 'shopify.unlink' : 'shopify.exclude')}
            </MenuItem>
          )}
          {byHand && (
            <MenuItem onClick={() => run(link, { product: id, model: 'auto' })}>{t('shopify.leaveToSync')}</MenuItem>
          )}
          {(!media || media.state === 'failed') && (
            <MenuItem disabled={status !== 'linked'} onClick={() => run(attach, { product: id, attached: true })}>
              {t('shopify.attach.on')}
            </MenuItem>
          )}
          {media && (
            <MenuItem onClick={() => run(attach, { product: id, attached: false })}>{t('shopify.attach.off')}</MenuItem>
          )}
        </MenuList>
      </MenuPopover>
    </Menu>
  );
});

export const ProductRow = observer(function ProductRow({ product }: Props): ReactNode {
  const i18n = useService(I18N);
  const session = useService(SESSION);
  const run = useRun();
  const { t } = i18n;
  const { title, skus, status, model, media, credits } = product;
  const mediaFailure = media && causeOf(media);
  return (
    <tr>
      <th scope="row">
        <bdi>{title}</bdi>
        <small>
          <ShortList texts={skus} />
        </small>
      </th>
      <td>
        <Row className={styles.model}>
          <Badge appearance={status === 'none' ? 'outline' : 'tint'} color={COLOURS[status]}>
            {t(`shopify.status.${status}`)}
          </Badge>
          {model && (
            <Link dir="auto" onClick={() => run(openModel, { model: model.id })}>
              {model.name}
            </Link>
          )}
        </Row>
        {model && product.link && <small>{t(`shopify.link.${product.link}`)}</small>}
        {media && (
          <small data-state={media.state}>
            {t(`shopify.media.${media.state}`)} {mediaFailure && t(mediaFailure)}
          </small>
        )}
      </td>
      <Result product={product} />
      <td data-label={t('shopify.column.credits')}>{credits > 0 && i18n.number(credits)}</td>
      <td>{session.has('modelW') && <Actions product={product} />}</td>
    </tr>
  );
});
