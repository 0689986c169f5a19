import { observer } from 'mobx-react-lite';
import { I18N } from 'plinth/plugin';
import { CommandButton, FactList, Section, SwitchRow, useDerived, useRun, useService } from 'plinth/plugin/ui';
import { measuring, toggle } from '.';
import { clear } from './model';
import { pointsOf } from './tool';

export default observer(function Panel() {
  const i18n = useService(I18N);
  const run = useRun();
  const lengths = useDerived(pointsOf).flatMap((end, at, all) => (at % 2 ? [end.distanceTo(all[at - 1]!)] : []));
  return (
    <Section>
      <SwitchRow label={i18n.t('tape.toggle')} checked={measuring.get()} onChange={() => run(toggle)} />
      <FactList facts={lengths.map((length, at) => [i18n.number(at + 1), i18n.size([length])])} />
      <CommandButton command={clear} />
    </Section>
  );
});
