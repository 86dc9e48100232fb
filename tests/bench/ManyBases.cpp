// SPDX-License-Identifier: MIT
#include "ManyBases.h"

#include <fmt/core.h>

namespace tablewright {

Inputs inputsWithBases(BaseId count, const std::string& file)
{
    auto table = std::make_shared<Table>();
    std::vector<std::pair<std::string, std::string>> pairs{
        {"aws_region", "us-east-1"}, {"aws_access_key_id", "shared"}, {"aws_secret_access_key", "made-up"}};
    for (BaseId id = 1; id <= count; ++id) {
        table->bases.push_back({id, fmt::format("base-{}", id), fmt::format("s3://bucket-{}/events", id)});
        for (const char* name :
             {"aws_access_key_id", "aws_secret_access_key", "aws_session_token", "aws_sse_kms_key_id"}) {
            pairs.emplace_back(scopedKey(id, name), fmt::format("{}-{}", name, id));
        }
        pairs.emplace_back(scopedKey(id, "aws_endpoint"), fmt::format("https://store-{}.example.invalid", id));
        pairs.emplace_back(scopedKey(id, "aws_region"), "eu-west-1");
        pairs.emplace_back(scopedKey(id, "aws_server_side_encryption"), "aws:kms");
        pairs.emplace_back(scopedKey(id, "expires_at_millis"), "4102444800000");
        pairs.emplace_back(scopedKey(id, "timeout"), "60s");
        pairs.emplace_back(scopedKey(id, "client_max_retries"), "5");
    }
    const DocumentPtr document = Document::fromPairs("options.json", pairs)->renamed(file);
    return {.table = table, .location = "s3://lake/events.lance", .layers = {{document, document, file}}};
}

} // namespace tablewright
