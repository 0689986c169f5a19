import { Button, DialogBody, DialogContent, DialogTrigger, DialogTitle } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { Form, Row, SubmitButton, useT, type FormState } from '../../workbench/kit';
import styles from './auth.module.css';

interface Props {
  form: Pick<FormState<unknown>, 'busy' | 'failure' | 'onSubmit'>;
  title: string;
  about: string;
  submit: string;
  /** Hidden behind another form for now. What was typed is kept. */
  covered?: boolean;
  children: ReactNode;
}

export const DialogForm = observer(function DialogForm(props: Props): ReactNode {
  const { form, title, about, submit, covered, children } = props;
  const t = useT();
  if (covered) return null;
  return (
    <DialogBody>
      <DialogTitle>{title}</DialogTitle>
      <DialogContent>
        <Form {...form}>
          <p>{about}</p>
          {children}
          <Row wrap justify="end" align="stretch" className={styles.buttons}>
            <DialogTrigger disableButtonEnhancement>
              <Button>{t('common.cancel')}</Button>
            </DialogTrigger>
            <SubmitButton busy={form.busy} size="medium">
              {submit}
            </SubmitButton>
          </Row>
        </Form>
      </DialogContent>
    </DialogBody>
  );
});
