import { Button } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useContext, type ReactNode } from 'react';
import { KEYMAP, keycapsOf, PLUGINS, sameCall, type ActiveBinding, type Resolve } from '../../core';
import { I18N } from '../../services';
import { callLabel, CommandButton, Keycaps, Row, ServicesContext, useRun, useT } from '../../workbench/kit';
import { Modal } from '../../workbench/kit/Modal';
import { open, sheet } from './actions';
import styles from './keymap.module.css';

/** A plugin's keys are listed under the title of its first panel. */
function headingOf(get: Resolve, { command }: ActiveBinding): string {
  const { t } = get(I18N);
  if (/^(?:panel|layout)\./.test(command.id)) return t('dock.panels');
  const owner = get(PLUGINS).running.find(({ commands }) => commands?.some(({ id }) => id === command.id));
  const panel = owner?.panels?.[0];
  return panel ? t(`panel.${panel.id}`) : get(I18N).optional(`${owner?.id}.title`, t('keymap.general'));
}

interface Line {
  heading: string;
  label: string;
  keys: string[][];
}

const ARROW = /(?:left|right|up|down)$/;

/** One line for each command with its arguments. Four keys that differ only in their arrow share one. */
function linesOf(get: Resolve): Line[] {
  const { bindings, apple } = get(KEYMAP);
  const caps = ({ strokes }: ActiveBinding): string[] => keycapsOf(strokes, apple);
  const stem = ({ command, strokes }: ActiveBinding): string => `${command.id} ${strokes.join(' ').replace(ARROW, '')}`;
  const arrowsOf = (binding: ActiveBinding): ActiveBinding[] | undefined => {
    const all = bindings.filter((other) => stem(other) === stem(binding));
    return all.length === 4 ? all : undefined;
  };
  return bindings.flatMap((binding) => {
    const arrows = arrowsOf(binding);
    const alike = arrows ?? bindings.filter((other) => sameCall(other, binding) && !arrowsOf(other));
    if (alike[0] !== binding) return [];
    return {
      heading: headingOf(get, binding),
      label: callLabel(get, binding.command, arrows ? {} : binding.args),
      keys: arrows ? [[...caps(binding).slice(0, -1), '← → ↑ ↓']] : alike.map(caps),
    };
  });
}

/** Every key as it is bound now. */
export const Sheet = observer(function Sheet(): ReactNode {
  const get = useContext(ServicesContext);
  const run = useRun();
  const t = useT();
  const lines = linesOf(get);
  const actions = (
    <>
      <CommandButton command={open} />
      <Button appearance="primary" onClick={() => run(sheet)}>
        {t('dock.close')}
      </Button>
    </>
  );
  return (
    <Modal large title={t(sheet.id)} onClose={() => run(sheet)} actions={actions}>
      <div className={styles.sheet} tabIndex={0} role="group" aria-label={t(sheet.id)}>
        {[...new Set(lines.map(({ heading }) => heading))].map((heading) => (
          <section key={heading}>
            <h3>{heading}</h3>
            <dl>
              {lines
                .filter((line) => line.heading === heading)
                .map(({ label, keys }, at) => (
                  <Row wrap justify="end" gap={['XXS', 'MNudge']} key={at}>
                    <dt>{label}</dt>
                    {keys.map((caps) => (
                      <dd key={caps.join()}>
                        <Keycaps keys={caps} />
                      </dd>
                    ))}
                  </Row>
                ))}
            </dl>
          </section>
        ))}
      </div>
    </Modal>
  );
});
