import os

BUCKET = "example-lake"
REGION = "eu-west-1"

STORAGE_OPTIONS = {
    "AWS_REGION": REGION,
    "AWS_ACCESS_KEY_ID": os.environ["LAKE_KEY_ID"],
    "AWS_SECRET_ACCESS_KEY": os.environ["LAKE_SECRET"],
    "AWS_ENDPOINT_URL": "https://objects.example.com",
}
