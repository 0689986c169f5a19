import { ProgressBar } from '@fluentui/react-components';
import { CubeRegular, ErrorCircleRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useEffect, type ReactNode } from 'react';
import { PLUGINS } from '../../core';
import { OPEN_MODEL } from '../../services';
import { byOrder, CommandButton, Notice, Row, useService, useT } from '../../workbench/kit';
import { Contributed } from '../../workbench/kit/Contributed';
import { retry } from './actions';
import { VIEWPORT } from './api';
import styles from './viewport.module.css';

const Cover = observer(function Cover(): ReactNode {
  const { failure, progress, contextLost } = useService(VIEWPORT);
  const { state } = useService(OPEN_MODEL);
  const t = useT();
  if (state.is === 'closed')
    return <Notice icon={CubeRegular} title={t('reason.noModel')} text={t('viewport.empty')} />;
  if (failure || contextLost) {
    return (
      <Notice failed icon={ErrorCircleRegular} title={t('viewport.failed')} text={t(failure ?? 'viewport.contextLost')}>
        <CommandButton command={retry} />
      </Notice>
    );
  }
  return (
    <div className={styles.loading}>
      <span>{t('viewport.loading')}</span>
      <ProgressBar aria-label={t('viewport.loading')} value={progress > 0 && progress < 1 ? progress : undefined} />
    </div>
  );
});

const Overlays = observer(function Overlays(): ReactNode {
  const plugins = useService(PLUGINS);
  const t = useT();
  const buttons = plugins.all('buttons').filter(({ place }) => place === 'viewport');
  return (
    <>
      <Row gap="XXS" className={styles.tools} role="toolbar" aria-label={t('panel.viewport')}>
        {buttons.toSorted(byOrder).map(({ command, args, icon }) => (
          <CommandButton
            key={command.id + JSON.stringify(args)}
            command={command}
            args={args}
            icon={icon}
            iconOnly
            appearance="subtle"
          />
        ))}
      </Row>
      {plugins.running.flatMap(({ id, viewportOverlays = [] }) =>
        viewportOverlays.map(({ load }, at) => <Contributed key={`${id} ${at}`} plugin={id} load={load} />),
      )}
    </>
  );
});

export default observer(function Panel(): ReactNode {
  const { stage, element, contextLost } = useService(VIEWPORT);
  const { state } = useService(OPEN_MODEL);
  const t = useT();
  const label = t('viewport.canvas');
  useEffect(() => void Object.assign(stage?.canvas ?? {}, { role: 'img', ariaLabel: label }), [stage, label]);
  return (
    <div className={styles.viewport}>
      <div
        className={styles.stage}
        data-ready={stage !== undefined && !contextLost}
        ref={(host) => void (host && !host.contains(element) && host.append(element))}
      />
      {(!stage || contextLost) && <Cover />}
      {state.is === 'open' && <Overlays />}
    </div>
  );
});
