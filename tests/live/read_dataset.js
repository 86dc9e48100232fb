// Reads the dataset in tests/data/buckets with real Lance: read_dataset.js OPTIONS.json
// Exit status: 0 every store was read every time, 1 a read failed, 2 the map could lead Lance away from loopback.
"use strict";
const fs = require("fs");

const STORES = ["primary", "archive", "hot", "cold", "vault"]; // Each holds one row, with its own name.
const REPEATS = 20; // Colliding spellings fail only some of the time.
const SHARED_KEYS = [
  "aws_endpoint", "aws_region", "aws_access_key_id", "aws_secret_access_key",
  "azure_storage_endpoint", "azure_storage_account_name", "azure_storage_account_key",
];
const ALLOWED_KEY = /^(base_\d\.)?(aws_|azure_storage_)?(endpoint|region|access_key_id|secret_access_key|account_name|account_key|allow_http)$/;

function staysOnLoopback(options) {
  const isLocal = ([key, value]) => !key.endsWith("endpoint") || /^http:\/\/127\.0\.0\.1:\d+(\/\w+)?$/.test(value);
  return SHARED_KEYS.every((key) => options[key]) &&
    Object.entries(options).every((entry) => ALLOWED_KEY.test(entry[0]) && isLocal(entry));
}

async function readEveryStore(lancedb, storageOptions) {
  const database = await lancedb.connect("s3://primary/db", { storageOptions });
  const table = await database.openTable("events");
  for (const [offset, name] of STORES.entries()) {
    const [row] = await table.takeOffsets([offset]).toArray();
    if (row?.store !== name) throw new Error(`the row of ${name} is wrong`);
  }
  table.close();
}

async function main() {
  const options = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
  if (!staysOnLoopback(options)) process.exit(2);
  const lancedb = require("@lancedb/lancedb");
  for (let attempt = 0; attempt < REPEATS; attempt++) await readEveryStore(lancedb, options);
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
