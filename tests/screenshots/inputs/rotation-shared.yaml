aws_region: us-east-1
timeout: 60s
