// As python.py, for LanceDB's TypeScript package. Node cannot fork, so this process ends with its one case.
"use strict";
const lancedb = require("@lancedb/lancedb");

async function attempt({ uri, options }) {
  const errors = {};
  const [, database, name] = uri.match(/^(.*)\/(\w+)\.lance$/);
  try {
    const table = await (await lancedb.connect(database, { storageOptions: options })).openTable(name);
    for (let row = 1; row <= 4; row++) {
      await table.takeOffsets([row]).toArray().catch((error) => (errors[row] = error.message));
    }
    table.close();
  } catch (error) {
    errors.primary = error.message;
  }
  return errors;
}

(async () => {
  for await (const line of require("readline").createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    if (!request) process.exit();
    const alarm = setTimeout(() => process.exit(), request.patience * 1000);
    console.log(JSON.stringify(await attempt(request)));
    clearTimeout(alarm);
  }
})();
