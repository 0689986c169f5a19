import { EditSelect, EditText, Section, WithModel } from 'plinth/plugin/ui';
import { care, set } from './model';

export default function Panel() {
  return (
    <WithModel>
      <Section>
        <EditSelect edit={set} slice={care} field="cleaning" />
        <EditText edit={set} slice={care} field="advice" />
        <EditText edit={set} slice={care} field="staffNote" />
      </Section>
    </WithModel>
  );
}
