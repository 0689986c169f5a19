import { Link } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Message } from '../../../contracts/message';
import { Explained, useRun, useT } from '../../../workbench/kit';
import { isDoubt, warningOf } from '../contract/notes';
import type { Item } from './item';
import { reviewRow, separateRow } from './row-actions';

type Said = [message: Message, tone?: 'warning' | 'error'];

/** Doubts come first. One that a person has settled is no longer a warning, and one about what is live is left out. */
function messagesOf(item: Item): Said[] {
  const { generation, error, reviewed } = item.state;
  const sizes = reviewed?.review?.sizes ?? [];
  const tone = item.needsLook ? 'warning' : undefined;
  const notes = sizes.flatMap((size) => size.notes);
  const ofReview = new Set(notes.map((note) => warningOf(note).message));
  const isHeld = item.status === 'done' && item.library?.status !== 'live';
  const ofOrder = (isHeld && generation?.warningDetails) || [];
  const said: Said[] = [
    ...[error, item.reviewed?.error].flatMap((each): Said[] => (each ? [[each, 'error']] : [])),
    ...sizes.flatMap(({ doubts }) => doubts).map((doubt): Said => [warningOf(doubt), tone]),
    ...ofOrder.filter(({ message }) => !ofReview.has(message)).map((warning): Said => [warning, 'warning']),
    ...notes.filter((note) => !isDoubt(note)).map((note): Said => [warningOf(note)]),
  ];
  return said.filter(([{ message }], at) => said.findIndex(([other]) => other.message === message) === at);
}

export const RowNotes = observer(function RowNotes({ item }: { item: Item }): ReactNode {
  const t = useT();
  const run = useRun();
  const { row, reviewed, status } = item;
  const { product, conflict, library, separate, generation } = item.state;
  const isByName = library?.matchedBy === 'name' && item.canBeOrdered && !generation;
  const keptSizes = item.differences.some((each) => each.about === 'unlisted' && !item.applies(each));
  return (
    <>
      {product.faults.map((fault, at) => (
        <p key={at} data-tone="error">
          {t('generate.inRow', { row: fault.row })} {t(fault)}
        </p>
      ))}
      {status === 'skipped' && <p>{t('generate.skipped')}</p>}
      {library?.status === 'behind' && status !== 'working' && <p>{t('generate.row.behind')}</p>}
      {keptSizes && status !== 'done' && <p>{t('generate.row.keepsSizes')}</p>}
      {conflict && (
        <p data-tone="warning">
          {t(`generate.conflict.${conflict.about}`, { names: conflict.names.map((name) => `“${name}”`).join(', ') })}
        </p>
      )}
      {isByName && (
        <p data-tone={item.seemsAnother ? 'warning' : undefined}>
          {t(item.seemsAnother ? 'generate.row.seemsAnother' : 'generate.row.byName')}{' '}
          <Link inline onClick={() => run(separateRow, { row, separate: !separate })}>
            {t(separate ? 'generate.row.join' : 'generate.row.separate')}
          </Link>
        </p>
      )}
      {messagesOf(item).map(([message, tone]) => (
        <p key={message.message} data-tone={tone}>
          <Explained message={message} />
        </p>
      ))}
      {reviewed?.error && !reviewed.refused && (
        <p>
          <Link inline onClick={() => run(reviewRow, { row })}>
            {t('generate.reviewRow')}
          </Link>
        </p>
      )}
    </>
  );
});
