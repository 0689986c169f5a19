import { Button, ToggleButton } from '@fluentui/react-components';
import { ArrowRotateClockwiseRegular, DismissRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useEffect, useId, useState, type ReactNode } from 'react';
import type { SourceFacts } from '../../contracts/api/models';
import { unitOf, type ImportOptions } from '../../contracts/conversion';
import type { Vector } from '../../contracts/facts';
import { COMMANDS } from '../../core';
import { I18N, MESSAGES } from '../../services';
import { Row, useService } from '../../workbench/kit';
import { VIEWPORT } from '../viewport/api';
import { convert } from './actions';
import { BesidePerson } from './BesidePerson';
import { portraitOf, type Portrait } from './portrait';
import { likelySizes, QUESTION, type Reason } from './question';
import styles from './conversion.module.css';

type Up = 'y' | 'z';

interface Answer {
  options: ImportOptions;
  up: Up;
  size: Vector;
  /** It is how the model stands now. */
  current: boolean;
  caption: string;
}

/** The model with each of the file's axes up. */
function usePortraits({ facts, conversion }: SourceFacts): Record<Up, Portrait> | undefined {
  const viewport = useService(VIEWPORT);
  const [portraits, setPortraits] = useState<Record<Up, Portrait>>();
  useEffect(() => {
    const left = new AbortController();
    void viewport.shown().then(() => {
      const { stage } = viewport;
      if (!stage || left.signal.aborted) return;
      const isZ = conversion.up === 'z';
      setPortraits({
        y: portraitOf(stage, facts.bounds, isZ ? 90 : 0),
        z: portraitOf(stage, facts.bounds, isZ ? 0 : -90),
      });
    });
    return () => left.abort();
  }, [viewport, facts, conversion]);
  return portraits;
}

export default observer(function SizeQuestion({ reason, source }: { reason: Reason; source: SourceFacts }): ReactNode {
  const { facts, conversion } = source;
  const commands = useService(COMMANDS);
  const messages = useService(MESSAGES);
  const question = useService(QUESTION);
  const i18n = useService(I18N);
  const { t } = i18n;
  const portraits = usePortraits(source);
  const [chosenUp, setUp] = useState(conversion.up);
  const title = useId();

  const sizeWith = (up: Up, [x, y, z] = facts.size): Vector => (up === conversion.up ? [x, y, z] : [x, z, y]);
  const poses = (): Answer[] =>
    (['z', 'y'] as const).map((up) => ({
      options: { up },
      up,
      size: sizeWith(up),
      current: up === conversion.up,
      caption: t(`conversion.field.up.${up}`),
    }));
  const sizes = (): Answer[] =>
    likelySizes(facts.size, conversion).map(({ unit, size }) => ({
      // A file that states its up axis may have one that the options cannot name.
      options: { unit, ...(chosenUp !== conversion.up && { up: chosenUp }) },
      up: chosenUp,
      size: sizeWith(chosenUp, size),
      current: unit === unitOf(conversion.metresPerUnit) && chosenUp === conversion.up,
      caption: t(`conversion.drawnIn.${unit}`),
    }));
  const answer = ({ options }: Answer): void => {
    question.answer(commands.execute(convert, options)).catch(messages.showError);
  };

  return (
    <section
      className={styles.question}
      aria-labelledby={title}
      onKeyDown={({ key }) => key === 'Escape' && question.close()}
    >
      <header>
        <h2 id={title}>{t(reason === 'up' ? 'conversion.ask.up' : 'conversion.ask.size')}</h2>
        <Row gap="XS">
          {reason !== 'up' && (
            <ToggleButton
              appearance="subtle"
              size="small"
              icon={<ArrowRotateClockwiseRegular />}
              checked={chosenUp !== conversion.up}
              onClick={() => setUp(chosenUp === 'y' ? 'z' : 'y')}
            >
              {t('conversion.standUp')}
            </ToggleButton>
          )}
          <Button
            appearance="subtle"
            size="small"
            icon={<DismissRegular />}
            aria-label={t('conversion.later')}
            title={t('conversion.later')}
            onClick={question.close}
          />
        </Row>
        <p>{t(`conversion.why.${reason}`, { size: i18n.size(facts.size) })}</p>
      </header>
      <div className={styles.answers}>
        {(reason === 'up' ? poses() : sizes()).map((each, at) => (
          <button
            key={each.caption}
            type="button"
            aria-current={each.current}
            autoFocus={reason === 'asked' && at === 0}
            onClick={() => answer(each)}
          >
            <BesidePerson portrait={portraits?.[each.up]} scale={Math.max(...each.size) / Math.max(...facts.size)} />
            <bdi>{i18n.size(each.size)}</bdi>
            <small>{each.caption}</small>
          </button>
        ))}
      </div>
    </section>
  );
});
