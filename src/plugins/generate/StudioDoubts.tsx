import { Checkbox } from '@fluentui/react-components';
import { CheckmarkCircleFilled, WarningFilled } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useId, type ReactNode } from 'react';
import { CommandButton, List, Row, Stack, useRun, useService, useT } from '../../workbench/kit';
import { chooseOwnPhoto, markCorners, set, setSize } from './actions';
import type { Kind } from './contract/generation';
import { describeNote, type Note } from './contract/notes';
import { PhotoThumbnail } from './corners/PhotoThumbnail';
import styles from './generate.module.css';
import { STUDIO } from './studio';
import type { Doubt } from './studio-doubts';

/** The doubts that are settled by taking the photo to be the product, from edge to edge. A rug's room never is. */
const KEEPING_HELPS: Record<Kind, Note['about'][]> = {
  rug: ['paleBorder'],
  'wall-art': ['cornersFound', 'framed', 'paleBorder'],
  furniture: [],
};

const DoubtItem = observer(function DoubtItem({ note, row }: Doubt): ReactNode {
  const { form } = useService(STUDIO);
  const t = useT();
  const size = row === undefined ? undefined : form.sizes[row];
  const isOneOfSeveral = size && form.sizes.length > 1;
  const wantsOwnPhoto = isOneOfSeveral && note.about === 'proportions';
  return (
    <Stack as="li" gap="SNudge">
      <p>
        {isOneOfSeveral && size.text && (
          <strong>
            <bdi dir="ltr">{size.text}</bdi>:{' '}
          </strong>
        )}
        {t(describeNote(note))}
      </p>
      <Row wrap gap="SNudge">
        {wantsOwnPhoto ? (
          <CommandButton command={chooseOwnPhoto} args={{ row }} size="small" />
        ) : (
          <CommandButton command={markCorners} args={{ row }} size="small" />
        )}
        {!size && KEEPING_HELPS[form.kind].includes(note.about) && (
          <CommandButton command={set} args={{ background: 'keep' }} label={t('generate.doubts.keep')} size="small" />
        )}
        {isOneOfSeveral && form.shown !== row && (
          <CommandButton command={setSize} args={{ row }} label={t('generate.doubts.show')} size="small" />
        )}
      </Row>
    </Stack>
  );
});

/** What is doubtful about the result, with the ways to mend it or to accept it. */
export const StudioDoubts = observer(function StudioDoubts(): ReactNode {
  const { form, work, doubts } = useService(STUDIO);
  const t = useT();
  const run = useRun();
  const heading = useId();
  const { photo, preview } = work;
  if (!doubts.length || !photo || !preview) return null;
  const { own } = doubts.find(({ row }) => row === form.shown) ?? doubts[0]!;
  return (
    <section className={styles.doubts} aria-labelledby={heading} data-checked={form.checked}>
      <Row wrap justify="space-between" gap={['None', 'M']} className={styles.question}>
        <Row as="h3" id={heading} gap="SNudge">
          {form.checked ? <CheckmarkCircleFilled /> : <WarningFilled />}
          {t('generate.doubts')}
        </Row>
        <Checkbox
          label={t('generate.field.checked')}
          checked={form.checked}
          disabled={work.making || (work.drawing && !form.checked)}
          onChange={(_, { checked }) => run(set, { checked: checked === true })}
        />
      </Row>
      <List gap="M" aria-live="polite">
        {doubts.map((doubt) => (
          <DoubtItem key={`${doubt.note.about} ${doubt.row}`} {...doubt} />
        ))}
      </List>
      {!work.making && (
        <PhotoThumbnail
          photo={{ upload: preview.upload, path: (own ?? photo).path }}
          corners={own ? own.corners : (form.corners ?? preview.found.corners)}
        />
      )}
    </section>
  );
});
