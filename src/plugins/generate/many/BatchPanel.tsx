import { Badge, Button, Checkbox, Field, Select, Spinner, Switch } from '@fluentui/react-components';
import {
  ArrowDownloadRegular,
  CheckmarkCircleFilled,
  ErrorCircleFilled,
  FolderRegular,
  SubtractCircleRegular,
  TableImageRegular,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useMemo, useState, type ReactNode } from 'react';
import { computed } from 'mobx';
import { METRES_IN } from '../../../contracts/conversion';
import { KINDS } from '../contract/generation';
import type { TableProduct } from '../contract/table/photo-table';
import { I18N, type ChosenFile } from '../../../services';
import {
  Banner,
  CommandButton,
  Explained,
  List,
  ManualLink,
  Page,
  Row,
  Stack,
  useRun,
  useService,
  useT,
} from '../../../workbench/kit';
import { EncodingChoice, likelyEncoding } from '../../../workbench/kit/EncodingChoice';
import { BATCH } from './batch';
import { cancelBatch, chooseBatch, include, setBatch, startBatch, takeBatch, template } from './batch-actions';
import { Cost, EditorLink, useDrop } from '../controls';
import styles from '../generate.module.css';
import { ORDERS } from '../orders';

const ProductRow = observer(function ProductRow({ product }: { product: TableProduct }): ReactNode {
  const batch = useService(BATCH);
  const t = useT();
  const run = useRun();
  // Computed, so that one product's progress does not re-render thousands of rows.
  const progress = useMemo(() => computed(() => batch.progressOf(product)), [batch, product]).get();
  const running = useMemo(() => computed(() => batch.state.running !== undefined), [batch]).get();
  const { name, row, photo, recipe, faults } = product;
  const { known, sharedSku, included, generation, error } = progress;
  const state =
    progress.state !== 'ready'
      ? progress.state
      : faults.length
        ? 'faulty'
        : batch.isSkipped(product)
          ? 'skipped'
          : 'ready';
  const marks = {
    ready: (
      <Checkbox
        aria-label={name}
        checked={included}
        disabled={running}
        onChange={(_, { checked }) => run(include, { row, included: checked === true })}
      />
    ),
    sending: <Spinner size="extra-tiny" aria-label={t('generate.making')} />,
    working: <Spinner size="extra-tiny" aria-label={t('generate.making')} />,
    done: <CheckmarkCircleFilled />,
    failed: <ErrorCircleFilled />,
    faulty: <ErrorCircleFilled />,
    skipped: <SubtractCircleRegular />,
  };
  const facts = [
    recipe && t(`generate.field.kind.${recipe.kind}`),
    photo,
    ...(recipe?.sizes.map((size) => size.name) ?? []),
  ].filter(Boolean);
  return (
    <Row as="li" wrap gap={['XS', 'M']} className={styles.product} data-state={state} aria-label={name}>
      <span className={styles.mark}>{marks[state]}</span>
      <Stack gap="XXS">
        <strong>
          <bdi>{name}</bdi>
        </strong>
        <span className={styles.facts}>
          {facts.map((fact, at) => (
            <bdi key={at}>{fact}</bdi>
          ))}
        </span>
        {faults.map((fault, at) => (
          <p key={at} data-tone="error">
            {t('generate.inRow', { row: fault.row })} {t(fault)}
          </p>
        ))}
        {state === 'skipped' && <p>{t('generate.skipped')}</p>}
        {[error ?? [], generation?.warningDetails ?? (known ? [] : (sharedSku ?? []))].flat().map((note) => (
          <p key={note.message} data-tone={error ? 'error' : 'warning'}>
            <bdi>
              <Explained message={note} />
            </bdi>
          </p>
        ))}
      </Stack>
      {state === 'ready' && known && (
        <Badge appearance="tint" color="warning">
          {t('upload.known')}
        </Badge>
      )}
      {state === 'done' && <EditorLink modelId={generation!.modelId} />}
    </Row>
  );
});

const Default = observer(function Default({
  name,
  choices,
}: {
  name: 'kind' | 'unit';
  choices: readonly string[];
}): ReactNode {
  const { state } = useService(BATCH);
  const t = useT();
  const run = useRun();
  return (
    <Field label={t(`generate.default.${name}`)}>
      <Select
        value={state[name] ?? ''}
        disabled={state.running !== undefined}
        onChange={(_, { value }) => run(setBatch, { [name]: value || null })}
      >
        <option value="">{t('generate.default.none')}</option>
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {t(`generate.field.${name}.${choice}`)}
          </option>
        ))}
      </Select>
    </Field>
  );
});

const Products = observer(function Products(): ReactNode {
  const batch = useService(BATCH);
  const offer = useService(ORDERS).offer.data;
  const t = useT();
  const run = useRun();
  const { products, publish, running } = batch.state;
  const { waiting } = batch;
  const count = (...states: string[]): number =>
    products.filter((product) => states.includes(batch.progressOf(product).state)).length;
  const credits = waiting.reduce((sum, { recipe }) => sum + (offer?.prices[recipe!.kind] ?? 0), 0);
  const faulty = products.filter(({ faults }) => faults.length).length;
  const tally = {
    ready: waiting.length - count('failed'),
    working: count('sending', 'working'),
    done: count('done'),
    failed: count('failed') + faulty,
  };
  return (
    <section className={styles.products}>
      <Row as="header" wrap gap={['S', 'L']} justify="space-between">
        <p role="status" className={styles.facts}>
          {Object.entries(tally).map(
            ([state, number]) => number > 0 && <span key={state}>{t(`generate.tally.${state}`, { number })}</span>,
          )}
        </p>
        <div className={styles.pair}>
          <Default name="kind" choices={KINDS} />
          <Default name="unit" choices={Object.keys(METRES_IN)} />
        </div>
      </Row>
      <List gap="None">
        {products.map((product) => (
          <ProductRow key={product.row} product={product} />
        ))}
      </List>
      <Row as="footer" wrap justify="end" className={styles.footer}>
        <Switch
          label={t('generate.field.publish')}
          checked={publish}
          disabled={running !== undefined}
          onChange={(_, { checked }) => run(setBatch, { publish: checked })}
        />
        <Cost credits={waiting.length ? credits : undefined} />
        <CommandButton command={cancelBatch} label={t(running ? 'generate.stop' : 'upload.clear')} />
        {waiting.length > 0 && (
          <Button appearance="primary" disabledFocusable={running !== undefined} onClick={() => run(startBatch)}>
            {t('generate.start', { count: waiting.length })}
          </Button>
        )}
      </Row>
    </section>
  );
});

const Encoding = observer(function Encoding(): ReactNode {
  const { unclear, encoding } = useService(BATCH).state;
  const { language, t } = useService(I18N);
  const [shown, setShown] = useState(likelyEncoding(language));
  if (!unclear) return null;
  return (
    <Stack gap="S">
      <EncodingChoice bytes={unclear} encoding={shown} settled={shown === encoding} onChange={setShown} />
      {shown !== encoding && (
        <Row justify="end">
          <CommandButton
            command={setBatch}
            args={{ encoding: shown }}
            label={t('encoding.readsRight')}
            appearance="primary"
          />
        </Row>
      )}
    </Stack>
  );
});

export default observer(function BatchPanel(): ReactNode {
  const batch = useService(BATCH);
  const t = useT();
  const run = useRun();
  const { table, photos, products, unclear, error } = batch.state;
  const compact = products.length > 0 || unclear !== undefined;
  const onFiles = (files: ChosenFile[]): void => {
    batch.chosen = files;
    run(takeBatch);
  };
  return (
    <div className={styles.target} {...useDrop(onFiles)}>
      <Page title={t('generate.batch')} about={t('generate.batchAbout')}>
        <div className={styles.zone} data-compact={compact}>
          <span className={styles.badge}>
            <TableImageRegular />
          </span>
          <div>
            <h2>{table ? <bdi>{table.path}</bdi> : t(photos.length ? 'generate.needsTable' : 'generate.drop')}</h2>
            <p>{table || photos.length ? t('generate.photos', { count: photos.length }) : t('generate.columns')}</p>
          </div>
          <Row wrap justify="center">
            <CommandButton
              command={chooseBatch}
              label={t('upload.pick')}
              appearance={compact ? 'secondary' : 'primary'}
            />
            <CommandButton
              command={chooseBatch}
              args={{ folder: true }}
              label={t('upload.pickFolder')}
              icon={FolderRegular}
            />
          </Row>
        </div>
        <Encoding />
        {error && (
          <Banner intent="error">
            <Explained message={error} />
          </Banner>
        )}
        {products.length > 0 && <Products />}
        <Row wrap gap={['S', 'L']} justify="space-between">
          <CommandButton command={template} icon={ArrowDownloadRegular} />
          <ManualLink page="photos">{t('generate.guide')}</ManualLink>
        </Row>
      </Page>
    </div>
  );
});
