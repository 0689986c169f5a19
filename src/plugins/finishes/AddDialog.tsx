import {
  Button,
  Dialog,
  DialogActions,
  DialogBody,
  DialogContent,
  DialogSurface,
  DialogTitle,
  Field,
  Input,
  Select,
} from '@fluentui/react-components';
import { DismissRegular, ImageAddRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { baseName } from '../../contracts/files';
import { finishSettingsSchema, slotOfName } from './contract/finish';
import { metresIn, readLength } from '../../contracts/length';
import { presetSchema, SLOTS, type Slot } from '../../contracts/material';
import { toMessage } from '../../contracts/message';
import { COMMANDS } from '../../core';
import { PREFERENCES, type ChosenFile } from '../../services';
import {
  Banner,
  CommandButton,
  Explained,
  lengthUnit,
  pickFiles,
  Row,
  Stack,
  useForm,
  useRun,
  useService,
  useT,
} from '../../workbench/kit';
import { closeDialog, create } from './actions';
import styles from './finishes.module.css';
import { FINISHES } from './library';

type Maps = Partial<Record<Slot, ChosenFile>>;
const IMAGES = 'image/*,.tga,.ktx2';

const MapFields = observer(function MapFields({
  maps,
  onChange,
}: {
  maps: Maps;
  onChange(maps: Maps): void;
}): ReactNode {
  const t = useT();
  const chooseAll = async (): Promise<void> => {
    const sorted = (await pickFiles({ accept: IMAGES })).flatMap((file) =>
      slotOfName(file.path) ? [[slotOfName(file.path), file]] : [],
    );
    onChange({ ...maps, ...(Object.fromEntries(sorted) as Maps) });
  };
  const chooseOne = async (slot: Slot): Promise<void> => {
    const [file] = await pickFiles({ accept: IMAGES, multiple: false });
    if (file) onChange({ ...maps, [slot]: file });
  };
  const drop = (slot: Slot): void =>
    onChange(Object.fromEntries(Object.entries(maps).filter(([other]) => other !== slot)));
  return (
    <Stack gap="XS" className={styles.maps}>
      <Button icon={<ImageAddRegular />} onClick={chooseAll}>
        {t('finishes.chooseMaps')}
      </Button>
      <p className={styles.hint}>{t('finishes.chooseMaps.about')}</p>
      {SLOTS.map((slot) => (
        <Row gap="None" key={slot} role="group" aria-label={t(`materials.field.slot.${slot}`)}>
          <span>{t(`materials.field.slot.${slot}`)}</span>
          <Button size="small" appearance="subtle" onClick={() => chooseOne(slot)}>
            <bdi>{maps[slot] ? baseName(maps[slot].path) : t('common.choose')}</bdi>
          </Button>
          {maps[slot] && (
            <Button
              size="small"
              appearance="subtle"
              icon={<DismissRegular />}
              aria-label={t('materials.removeTexture')}
              onClick={() => drop(slot)}
            />
          )}
        </Row>
      ))}
    </Stack>
  );
});

const Form = observer(function Form(): ReactNode {
  const commands = useService(COMMANDS);
  const unit = useService(PREFERENCES).get(lengthUnit);
  const t = useT();
  const [maps, setMaps] = useState<Maps>({});
  const form = useForm(
    { name: '', preset: 'fabric', color: '#ffffff', tile: '30 cm' },
    {
      name: (name) => (name.trim() ? undefined : 'finishes.nameRequired'),
      tile: (tile) =>
        finishSettingsSchema.shape.tileMetres.safeParse(readLength(tile, unit).metres ?? 0).success
          ? undefined
          : 'finishes.notTile',
    },
    async ({ name, preset, color, tile }) => {
      await commands.execute(create, {
        name,
        preset: presetSchema.parse(preset),
        color,
        tileMetres: metresIn(tile, unit),
        maps,
      });
      await commands.execute(closeDialog);
    },
  );
  const name = form.field('name');
  const preset = form.field('preset');
  const color = form.field('color');
  const tile = form.field('tile');
  return (
    <form noValidate onSubmit={form.onSubmit}>
      <DialogBody>
        <DialogTitle>{t('finishes.add')}</DialogTitle>
        <Stack as={DialogContent} gap="M" className={styles.form}>
          {form.failure && (
            <Banner intent="error">
              <Explained message={toMessage(form.failure)} />
            </Banner>
          )}
          <Field label={t('finishes.field.name')} required validationMessage={name.error && t(name.error)}>
            <Input dir="auto" maxLength={200} value={name.value} onChange={(_, { value }) => name.onChange(value)} />
          </Field>
          <div className={styles.three}>
            <Field label={t('finishes.field.preset')}>
              <Select value={preset.value} onChange={(_, { value }) => preset.onChange(value)}>
                {presetSchema.options.map((option) => (
                  <option key={option} value={option}>
                    {t(`materials.field.preset.${option}`)}
                  </option>
                ))}
              </Select>
            </Field>
            <Field
              label={t('finishes.field.tileMetres')}
              validationMessage={tile.error && t(readLength(tile.value, unit).problem ?? tile.error)}
            >
              <Input dir="ltr" value={tile.value} onChange={(_, { value }) => tile.onChange(value)} />
            </Field>
            <Field label={t('finishes.field.color')}>
              {(props) => (
                <input
                  {...props}
                  type="color"
                  value={color.value}
                  onChange={({ target }) => color.onChange(target.value)}
                />
              )}
            </Field>
          </div>
          <MapFields maps={maps} onChange={setMaps} />
        </Stack>
        <DialogActions>
          <CommandButton command={closeDialog} />
          <Button type="submit" appearance="primary" disabledFocusable={form.busy}>
            {t('finishes.create')}
          </Button>
        </DialogActions>
      </DialogBody>
    </form>
  );
});

export default observer(function AddDialog(): ReactNode {
  const { adding } = useService(FINISHES);
  const run = useRun();
  return (
    adding && (
      <Dialog open onOpenChange={() => run(closeDialog)}>
        <DialogSurface>
          <Form />
        </DialogSurface>
      </Dialog>
    )
  );
});
