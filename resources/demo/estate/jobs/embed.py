import lance

WAREHOUSE = "s3://acme-lakehouse/warehouse"

docs = lance.dataset(f"{WAREHOUSE}/search/docs.lance", storage_options={"aws_region": "us-east-1"})
lance.write_dataset(
    docs.to_table(),
    f"{WAREHOUSE}/ml/text_embeddings.lance",
    mode="append",
    storage_options={"aws_endpoint": "http://gateway.acme.example:9000", "allow_http": "false"},
)
