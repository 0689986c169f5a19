import { ArrowUploadRegular, CouchRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { Page, Tile, Tiles, useT } from '../../workbench/kit';
import { sample, UPLOAD_PATH } from './actions';

export default observer(function CreatePanel(): ReactNode {
  const t = useT();
  return (
    <Page title={t('upload.create')} about={t('upload.create.about')}>
      <Tiles>
        <Tile icon={ArrowUploadRegular} title={t('upload.own')} text={t('upload.own.about')} to={UPLOAD_PATH} />
        <Tile icon={CouchRegular} title={t('upload.sample')} text={t('upload.sample.about')} to={sample} />
      </Tiles>
    </Page>
  );
});
