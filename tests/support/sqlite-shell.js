// A second process on a SQLite file. It answers each message, a statement, with its rows or its error.
import { DatabaseSync } from 'node:sqlite';

const database = new DatabaseSync(process.argv[2], { timeout: 60_000 });
process.on('message', ({ id, sql }) => {
  try {
    process.send({ id, rows: database.prepare(sql).all() });
  } catch (error) {
    process.send({ id, error: error.message });
  }
});
process.on('disconnect', () => process.exit());
