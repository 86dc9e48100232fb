import os

import polars as pl
from deltalake import DeltaTable, write_deltalake

WAREHOUSE = "s3://acme-lakehouse/warehouse"
OPTIONS = {
    "aws_region": "us-east-1",
    "aws_access_key_id": os.environ["LAKE_KEY_ID"],
    "aws_secret_access_key": os.environ["LAKE_SECRET"],
    "conect_timeout": "10s",
}

orders = pl.read_delta(f"{WAREHOUSE}/sales/orders", storage_options=OPTIONS)
write_deltalake(f"{WAREHOUSE}/marketing/attribution", orders, mode="append", storage_options=OPTIONS)
DeltaTable(f"{WAREHOUSE}/sales/inventory", storage_options=OPTIONS).optimize.compact()
