import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { COMMANDS, type Fields } from '../../core';
import type { CompanySetting } from '../../core/company-setting';
import { describeArguments, type Argument } from './arguments';
import styles from './controls.module.css';
import { EditColour, EditSelect, EditSwitch, EditText } from './edit-controls';
import { useService, useT } from './hooks';
import { EditNumber } from './number-fields';
import { Stack } from './stacks';
import type { EditProps } from './use-edit';

const CONTROLS: Record<Argument['kind'], (props: EditProps<Fields>) => ReactNode> = {
  boolean: EditSwitch,
  choice: EditSelect,
  choices: EditSelect,
  colour: EditColour,
  number: EditNumber,
  text: EditText,
};

/** A control for each field of the setting. Each saves its own field alone, so that a colleague's change stays. */
export const CompanySettingForm = observer(function CompanySettingForm({
  setting,
}: {
  setting: CompanySetting;
}): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const command = commands.find(setting.key);
  if (!command) return null;
  return (
    <Stack gap="MNudge" role="group" aria-label={t(setting.key)}>
      {describeArguments(command).map(({ name, kind }) => {
        const Control = CONTROLS[kind];
        // A list of texts or an object needs a control of the plugin's own.
        const isStructure = kind === 'text' && typeof setting.defaults[name] !== 'string';
        return !isStructure && <Control key={name} edit={command} field={name} />;
      })}
      <p className={styles.note}>
        {t(commands.whyNot(command) ? 'companySetting.adminsOnly' : 'companySetting.about')}
      </p>
    </Stack>
  );
});
