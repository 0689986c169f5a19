import { fromJson } from '../../../server/platform/database/json';
import type { Stored } from '../../../server/platform/feature';
import { FILE_AREA, finishFolder } from './records';

export const storedFinishes: Stored = {
  async checkBackup(backup) {
    for await (const row of backup.rows('finishes')) {
      const { id, name, swatchFile, textures } = fromJson(row, 'finish');
      for (const file of [swatchFile, ...Object.values(textures)])
        backup.expect(`${finishFolder(row.company_id, id)}/${file}`, `the finish ${JSON.stringify(name)}`);
    }
  },
  company: {
    fileAreas: [FILE_AREA],
    fileStamp: (database, companyId) =>
      database.selectFrom('finishes').select('id').where('company_id', '=', companyId).orderBy('id').execute(),
    async move(transaction, { from, to }) {
      await transaction.updateTable('finishes').set({ company_id: to }).where('company_id', '=', from).execute();
    },
  },
};
