// `plinth/plugin/ui`: the workbench's own controls, for an outside plugin's panels. It exists in the browser only.
import type { ReactNode } from 'react';
import type { Fields } from '../core';
import type { Translate } from '../services/i18n';
import * as kit from '../workbench/kit';

export {
  ButtonRow,
  CommandButton,
  FactList,
  FieldRow,
  Notice,
  Page,
  Section,
  SwitchRow,
  useDerived,
  useField,
  useRun,
  useService,
  Waiting,
  WithModel,
} from '../workbench/kit';
export { CompanySettingForm } from '../workbench/kit/CompanySettingForm';

/** In an `observer` component, the text follows the language. */
export const useT: () => Translate = kit.useT;

/** Shows a field of a slice, and changes it through the edit's argument of that name. A misspelt one is a type error. */
type EditControl<More = unknown> = <T extends Fields>(props: kit.EditProps<T> & More) => ReactNode;

export const EditColour: EditControl = kit.EditColour;
export const EditNumber: EditControl<{ length?: boolean; unit?: string }> = kit.EditNumber;
export const EditSelect: EditControl = kit.EditSelect;
export const EditSlider: EditControl<{ unit?: string }> = kit.EditSlider;
export const EditSwitch: EditControl = kit.EditSwitch;
export const EditText: EditControl = kit.EditText;
