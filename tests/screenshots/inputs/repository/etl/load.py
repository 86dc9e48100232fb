import polars as pl
from deltalake import write_deltalake
from settings import BUCKET, STORAGE_OPTIONS


def read_orders() -> pl.DataFrame:
    return pl.read_delta(f"s3://{BUCKET}/orders", storage_options=STORAGE_OPTIONS)


def save_totals(totals: pl.DataFrame) -> None:
    options = STORAGE_OPTIONS | {"timeuot": "90s"}
    write_deltalake(f"s3://{BUCKET}/totals", totals, storage_options=options)
