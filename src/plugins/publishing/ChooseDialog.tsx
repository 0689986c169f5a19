import { Badge, Button, Checkbox } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useContext, useState, type ReactNode } from 'react';
import { offeredOf, type Scene } from '../../core';
import { I18N, OPEN_MODEL } from '../../services';
import { CommandButton, List, Row, ServicesContext, useRun, useService, variantLabelIn } from '../../workbench/kit';
import { Modal } from '../../workbench/kit/Modal';
import { VariantBadge } from '../../workbench/kit/VariantBadge';
import { closeDialog, publish } from './actions';
import { CheckResults, isBlocked } from './CheckResults';
import styles from './publishing.module.css';
import { useChecks } from './use-checks';

export const ChooseDialog = observer(function ChooseDialog({ scene }: { scene: Scene }): ReactNode {
  const get = useContext(ServicesContext);
  const { record } = useService(OPEN_MODEL);
  const run = useRun();
  const { t } = get(I18N);
  const all = offeredOf(scene.document);
  const [chosen, setChosen] = useState(() =>
    all.filter((index) => !record?.variantInfo.some((info) => info.index === index && info.heldBack)),
  );
  const everything = chosen.length === all.length;
  const checks = useChecks(scene.document);
  const blockers = checks?.blockers ?? [];
  const isRefused = checks?.rulesOff !== undefined || chosen.some((index) => isBlocked(blockers, index));
  const isSingle = scene.document.variants.length === 1;
  return (
    <Modal
      title={t(isSingle ? 'publishing.confirming' : 'publishing.choosing')}
      onClose={() => run(closeDialog)}
      actions={
        <>
          <CommandButton command={closeDialog} label={t('common.cancel')} />
          <Button
            appearance="primary"
            disabledFocusable={!chosen.length || isRefused}
            onClick={() => run(publish, everything ? {} : { variants: chosen })}
          >
            {everything ? t(isSingle ? publish.id : 'publishing.all') : t('publishing.some', { count: chosen.length })}
          </Button>
        </>
      }
    >
      {checks && <CheckResults checks={checks} document={scene.document} />}
      {!isSingle && (
        <>
          <p className={styles.quiet}>{t('publishing.choosing.about')}</p>
          <List gap="None" className={styles.choices}>
            <Row as="li" justify="space-between">
              <Checkbox
                label={t('publishing.everyVariant')}
                checked={everything || (chosen.length > 0 && 'mixed')}
                onChange={() => setChosen(everything ? [] : all)}
              />
              <Button size="small" appearance="subtle" onClick={() => setChosen([scene.variant])}>
                {t('publishing.onlyThis')}
              </Button>
            </Row>
            {all.map((index) => (
              <Row as="li" justify="space-between" key={index}>
                <Checkbox
                  label={<bdi>{variantLabelIn(get, scene.document, index)}</bdi>}
                  checked={chosen.includes(index)}
                  onChange={(_, { checked }) =>
                    setChosen(all.filter((each) => (each === index ? checked : chosen.includes(each))))
                  }
                />
                {isBlocked(blockers, index) ? (
                  <Badge appearance="tint" color="danger" style={{ flex: 'none' }}>
                    {t('publishing.checks.blocked')}
                  </Badge>
                ) : (
                  <VariantBadge index={index} />
                )}
              </Row>
            ))}
          </List>
        </>
      )}
    </Modal>
  );
});
